//! Starts one contained child and watches it to its end. Nothing else in the harness spawns.

mod cancel;
mod jail;
#[cfg(target_os = "linux")]
mod landlock;
mod linkage;
mod linker;
mod reaper;
#[cfg(target_os = "linux")]
mod seccomp;
mod spawn;
mod stopwatch;
mod supervise;

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

pub use cancel::{Cancel, Interrupted};
pub use jail::{Guards, Jail, switched_off};
pub use linkage::Linkage;
pub use linker::{LINKER, linker_prefixes};
pub use reaper::Reaper;

/// A program to run, and all that it is given.
pub struct Job<'a> {
    pub program: &'a Path,
    /// The arguments, the program's own name first.
    pub args: Vec<OsString>,
    /// The whole environment, as `NAME=value`.
    pub env: Vec<OsString>,
    pub dir: &'a Path,
    pub stdin: &'a [u8],
    pub limits: Limits,
    pub jail: Jail,
    pub cancel: &'a Cancel,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Time spent computing or asleep. Waiting for a busy processor is free.
    pub time: Duration,
    pub memory: u64,
    /// For stdout, and for stderr.
    pub output: u64,
    /// How much of stderr's start is kept.
    pub stderr_kept: usize,
}

#[derive(Debug)]
pub struct Outcome {
    pub end: End,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub elapsed: Duration,
    /// Processor time, which a busy machine does not stretch.
    pub cpu: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    Timeout,
    OutputLimit,
    MemoryLimit,
    /// Its reader had seen enough.
    Stopped,
}

/// What a streaming reader makes of the output so far.
pub enum Flow {
    Wait,
    /// A unit of work is done: the time limit starts again.
    Progress,
    Stop,
}

impl<'a> Job<'a> {
    /// For one of the user's own tools: unconfined, and in their environment.
    pub fn of_tool(
        tool: &'a Path,
        args: &[&str],
        stdin: &'a [u8],
        dir: &'a Path,
        cancel: &'a Cancel,
    ) -> Self {
        let variable = |(name, value): (OsString, OsString)| [name, value].join("=".as_ref());
        Self {
            program: tool,
            args: [tool.into()].into_iter().chain(args.iter().map(OsString::from)).collect(),
            env: std::env::vars_os().map(variable).collect(),
            dir,
            stdin,
            limits: Limits {
                time: Duration::from_secs(120),
                memory: 16 * bytesize::GIB,
                output: 64 * bytesize::MIB,
                stderr_kept: 4096,
            },
            jail: Jail::Trusted,
            cancel,
        }
    }

    /// Runs the program to its end and collects what it prints.
    pub fn run(&self) -> Result<Outcome> {
        self.supervise(None)
    }

    /// Runs a program that does many units of work. `read` takes what it can use from the front
    /// of the unread output; the limits on time and output apply to each unit.
    pub fn stream(&self, mut read: impl FnMut(&mut Vec<u8>) -> Flow) -> Result<Outcome> {
        self.supervise(Some(&mut read))
    }

    fn supervise(&self, reader: Option<supervise::OnOutput>) -> Result<Outcome> {
        let outcome = supervise::supervise(self, reader);
        self.cancel.check()?;
        if let Ok(Outcome { end, cpu, .. }) = &outcome {
            tracing::debug!(program = ?self.program, stdin = self.stdin.len(), ?end, ?cpu, "process");
        }
        outcome.with_context(|| format!("cannot run {}", self.program.display()))
    }
}

impl End {
    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }

    /// Whether the machine, rather than the program, may have caused this end.
    pub fn is_transient(self) -> bool {
        matches!(
            self,
            Self::Timeout | Self::Signalled(libc::SIGKILL | libc::SIGTERM | libc::SIGINT)
        )
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(f, "ended with status {status}"),
            Self::Signalled(libc::SIGABRT) => f.write_str("aborted"),
            Self::Signalled(libc::SIGSEGV) => {
                f.write_str("ended by SIGSEGV, often a stack overflow")
            }
            Self::Signalled(signal) => write!(f, "ended by signal {signal}"),
            Self::Timeout => f.write_str("ran out of time"),
            Self::OutputLimit => f.write_str("printed too much"),
            Self::MemoryLimit => f.write_str("ran out of memory"),
            Self::Stopped => f.write_str("was stopped"),
        }
    }
}

/// The first executable called `name` on `PATH`.
pub fn find_on_path(name: &str) -> Option<PathBuf> {
    use std::os::unix::fs::PermissionsExt;
    let is_executable = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let path = std::env::var_os("PATH")?;
    let found = std::env::split_paths(&path).map(|dir| dir.join(name)).find(is_executable)?;
    std::path::absolute(found).ok()
}

/// Runs one of the user's own tools, such as `git`, in their environment.
pub fn run_tool(tool: &Path, args: &[&str], stdin: &[u8], dir: &Path) -> Result<Outcome> {
    Job::of_tool(tool, args, stdin, dir, &Cancel::default()).run()
}
