//! What is to be run, within which limits, and what it may touch.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cancel::Cancel;

/// The same on every machine, so that recursion gets the same verdict.
pub const USUAL_STACK: u64 = 8 * bytesize::MIB;

/// A program to run, and all that it is given.
#[derive(Clone)]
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
    /// How much more it may ask for, if it leaves that untouched.
    pub untouched: u64,
    /// The main thread's.
    pub stack: u64,
    /// For stdout, and for stderr.
    pub output: u64,
    /// How much of stderr's start is kept.
    pub stderr_kept: usize,
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Landlock reads the paths"))]
#[derive(Clone)]
pub enum Jail {
    /// The user's own tools.
    Trusted,
    /// May read and run `tools`, and write in its working directory.
    Compiler { tools: Vec<PathBuf> },
    /// May read system libraries and `preload`, and make only the system calls that computing needs.
    Answer { preload: Option<PathBuf> },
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
                untouched: 0,
                stack: USUAL_STACK,
                output: 64 * bytesize::MIB,
                stderr_kept: 1 << 20,
            },
            jail: Jail::Trusted,
            cancel,
        }
    }
}
