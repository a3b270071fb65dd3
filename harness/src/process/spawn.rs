//! From a [`Job`] to a running child.
//!
//! `std::process::Command` can enter a jail only after a full `fork`, whose cost grows with the
//! harness's memory. On Linux the child borrows that memory instead, until it calls `execve`.

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use super::jail::Prepared;
use super::reaper::Slot;
use super::{End, Jail, Job};

/// The same stack on every machine, so that recursion gets the same verdict.
const STACK: u64 = 8 * bytesize::MIB;
/// Address space beyond the memory limit. Even unwritten, it costs the kernel page tables.
const RESERVABLE: u64 = 64 * bytesize::GIB;

/// A child that leads its own process group. Dropping it kills the group.
pub struct Child {
    pub pid: i32,
    /// `None` once it has been waited for.
    slot: Option<Slot>,
}

/// The harness's ends of a child's standard streams; none of them blocks.
pub struct Pipes {
    pub stdin: PipeWriter,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
}

/// All that the child needs between its birth and `execve`, when it must not allocate.
struct Launch<'a> {
    job: &'a Job<'a>,
    program: CString,
    dir: CString,
    args: Vec<*const c_char>,
    env: Vec<*const c_char>,
    streams: [RawFd; 3],
    cpu_seconds: Option<u64>,
    jail: Prepared,
    slot: &'a Slot,
}

/// `cpu` is a backstop for where the stopwatch cannot see.
pub fn spawn(job: &Job, cpu: Option<Duration>) -> io::Result<(Child, Pipes)> {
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
    for ours in [stdin.as_raw_fd(), stdout.as_raw_fd(), stderr.as_raw_fd()] {
        // SAFETY: no pointers, and the descriptor is open.
        checked(unsafe { libc::fcntl(ours, libc::F_SETFL, libc::O_NONBLOCK) })?;
    }
    let slot = Slot::reserve()?;
    let pid = Launch {
        job,
        program: c_string(job.program.as_ref())?,
        dir: c_string(job.dir.as_ref())?,
        args: pointers(&args),
        env: pointers(&env),
        streams: [its_stdin.as_raw_fd(), its_stdout.as_raw_fd(), its_stderr.as_raw_fd()],
        cpu_seconds: cpu.map(|cpu| cpu.as_secs() + 2),
        jail: Prepared::new(job)?,
        slot: &slot,
    }
    .start()?;
    Ok((Child { pid, slot: Some(slot) }, Pipes { stdin, stdout, stderr }))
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
        let Err(error) = self.exec();
        self.slot.set_error(&error);
        // SAFETY: ends the child without running the parent's exit handlers.
        unsafe { libc::_exit(127) }
    }

    fn exec(&mut self) -> io::Result<Infallible> {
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
            self.jail.enter()?;
            libc::execve(self.program.as_ptr(), self.args.as_ptr(), self.env.as_ptr());
        }
        Err(io::Error::last_os_error())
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
        limit(libc::RLIMIT_STACK, STACK);
        limit(libc::RLIMIT_NOFILE, 256);
        // Unlike RLIMIT_AS, this does not charge for the address space that malloc only reserves.
        limit(libc::RLIMIT_DATA, self.job.limits.memory);
        limit(libc::RLIMIT_AS, self.job.limits.memory + RESERVABLE);
        if let Some(seconds) = self.cpu_seconds {
            limit(libc::RLIMIT_CPU, seconds);
        }
    }
}

/// How a child ended, and the processor time that it used.
pub struct Exit {
    pub end: End,
    pub cpu: Duration,
}

impl Child {
    /// A descriptor that becomes readable when the child ends, where the system has such.
    pub fn end_signal(&self) -> Option<OwnedFd> {
        #[cfg(target_os = "linux")]
        // SAFETY: no pointers, and a descriptor that the call returns is ours alone.
        unsafe {
            let fd = checked(libc::syscall(libc::SYS_pidfd_open, self.pid, 0) as i32).ok()?;
            Some(std::os::fd::FromRawFd::from_raw_fd(fd))
        }
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Leaves the child unreaped, so that its id still names its group and nothing else.
    pub fn has_ended(&self) -> bool {
        // SAFETY: all zeroes is a valid `siginfo_t`, which the call fills in.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(libc::P_PID, self.pid as _, &mut info, options);
            info.si_signo != 0
        }
    }

    /// Kills whatever is left of the group and collects the child's status.
    pub fn finish(&mut self) -> io::Result<Exit> {
        let slot = self.slot.take().ok_or(io::ErrorKind::NotFound)?;
        let mut status = 0;
        // SAFETY: the child is unreaped, so its id is not reused. All zeroes is a valid `rusage`.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::kill(self.pid, libc::SIGKILL);
            libc::killpg(self.pid, libc::SIGKILL);
            while let Err(error) = checked(libc::wait4(self.pid, &mut status, 0, &mut usage)) {
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
            usage
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let end = if libc::WIFEXITED(status) {
            End::Exited(libc::WEXITSTATUS(status))
        } else {
            End::Signalled(libc::WTERMSIG(status))
        };
        slot.error().map_or(Ok(Exit { end, cpu: time(usage.ru_utime) + time(usage.ru_stime) }), Err)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

/// Closes every descriptor from `first` up, so that none is inherited by accident.
pub fn close_from(first: RawFd) {
    // SAFETY: called only in a new child, where nothing will use these descriptors again.
    unsafe {
        #[cfg(target_os = "linux")]
        if libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) == 0 {
            return;
        }
        for fd in first..1024 {
            libc::close(fd);
        }
    }
}

pub fn checked(status: i32) -> io::Result<i32> {
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(status) }
}
