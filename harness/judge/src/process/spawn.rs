//! From a [`Job`] to a running child.
//!
//! `std::process::Command` can enter a jail only after a full `fork`, whose cost grows with the
//! harness's memory. On Linux the child borrows that memory instead, until it calls `execve`.

use std::ffi::{CString, OsStr, c_char};
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use rustix::process::Pid;

use super::child::Child;
use super::entry::JailEntry;
use super::job::{Jail, Job};
use super::os::checked;
use super::reaper::GroupSlot;
use super::streams::Streams;

/// Address space beyond the memory limit. Even unwritten, it costs the kernel page tables.
const RESERVABLE: u64 = 64 * bytesize::GIB;

/// All that the child needs between its birth and `execve`, when it must not allocate.
struct Launch<'a> {
    job: &'a Job<'a>,
    program: CString,
    dir: CString,
    args: Vec<*const c_char>,
    env: Vec<*const c_char>,
    streams: [RawFd; 3],
    cpu_seconds: Option<u64>,
    entry: JailEntry,
    slot: &'a GroupSlot,
}

/// `cpu` is a backstop for where the stopwatch cannot see.
pub fn spawn<'a>(
    job: &Job<'a>,
    cpu: Option<Duration>,
    is_traced: bool,
) -> io::Result<(Child, Streams<'a>)> {
    let c_string = |text: &OsStr| CString::new(text.as_bytes()).map_err(io::Error::other);
    let c_strings =
        |texts: &[_]| texts.iter().map(AsRef::as_ref).map(c_string).collect::<Result<Vec<_>, _>>();
    let pointers = |strings: &[CString]| {
        strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
    };
    let (args, env) = (c_strings(&job.args[..])?, c_strings(&job.env[..])?);
    let (its_stdin, stdin) = io::pipe()?;
    let (stdout, its_stdout) = io::pipe()?;
    let (stderr, its_stderr) = io::pipe()?;
    let streams = Streams::new(job, stdin, stdout, stderr)?;
    let slot = GroupSlot::reserve()?;
    let pid = Launch {
        job,
        program: c_string(job.program.as_ref())?,
        dir: c_string(job.dir.as_ref())?,
        args: pointers(&args),
        env: pointers(&env),
        streams: [its_stdin.as_raw_fd(), its_stdout.as_raw_fd(), its_stderr.as_raw_fd()],
        cpu_seconds: cpu.map(|cpu| cpu.as_secs() + 2),
        entry: JailEntry::new(job, is_traced)?,
        slot: &slot,
    }
    .start()?;
    let pid = Pid::from_raw(pid).ok_or(io::ErrorKind::NotFound)?;
    Ok((Child { pid, slot: Some(slot) }, streams))
}

impl Launch<'_> {
    #[cfg(target_os = "linux")]
    fn start(&mut self) -> io::Result<i32> {
        extern "C" fn child(launch: *mut libc::c_void) -> i32 {
            // SAFETY: this is `self` below, which the suspended parent thread does not touch.
            unsafe { &mut *launch.cast::<Launch>() }.become_program()
        }
        let mut stack = Box::<[u128]>::new_uninit_slice(4096);
        let top = stack.as_mut_ptr_range().end.cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: CLONE_VFORK suspends this thread until the child is done with `stack` and `self`.
        checked(unsafe { libc::clone(child, top, flags, (&raw mut *self).cast()) })
    }

    #[cfg(not(target_os = "linux"))]
    fn start(&mut self) -> io::Result<i32> {
        // SAFETY: the child makes only async-signal-safe calls and never returns.
        match checked(unsafe { libc::fork() })? {
            0 => self.become_program(),
            pid => Ok(pid),
        }
    }

    fn become_program(&mut self) -> ! {
        if let Err(error) = self.exec() {
            self.slot.set_error(&error);
        }
        // SAFETY: ends the child without running the parent's exit handlers.
        unsafe { libc::_exit(127) }
    }

    fn exec(&mut self) -> io::Result<()> {
        // SAFETY: every pointer is to a NUL-terminated string or list that outlives the call.
        unsafe {
            // A group, not a session: Linux schedules a new session apart, which would undo `nice`.
            checked(libc::setpgid(0, 0))?;
            self.slot.register(libc::getpid());
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            for (target, stream) in (0..).zip(self.streams) {
                checked(libc::dup2(stream, target))?;
            }
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            checked(libc::chdir(self.dir.as_ptr()))?;
            self.limit_resources();
            self.entry.exec(&self.program, &self.args, &self.env)
        }
    }

    fn limit_resources(&self) {
        let limit = |resource, value: u64| {
            let limit = libc::rlimit { rlim_cur: value as _, rlim_max: value as _ };
            // SAFETY: `limit` is valid. Failure means that a stricter limit is already in force.
            unsafe { libc::setrlimit(resource, &limit) };
        };
        let largest_file = match self.job.jail {
            Jail::Trusted => return,
            Jail::Compiler { .. } => 256 * bytesize::MIB,
            Jail::Answer { .. } => 0,
        };
        limit(libc::RLIMIT_FSIZE, largest_file);
        limit(libc::RLIMIT_CORE, 0);
        limit(libc::RLIMIT_STACK, self.job.limits.stack);
        limit(libc::RLIMIT_NOFILE, 256);
        // Unlike RLIMIT_AS, this does not charge for the address space that malloc only reserves.
        let writable = self.job.limits.memory + self.job.limits.untouched;
        limit(libc::RLIMIT_DATA, writable);
        limit(libc::RLIMIT_AS, writable + RESERVABLE);
        if let Some(seconds) = self.cpu_seconds {
            limit(libc::RLIMIT_CPU, seconds);
        }
    }
}
