//! Sees whether the kernel refuses a child memory, by stopping the child at each `mmap`.
//!
//! Every allocator asks with that call last, whatever else it has tried.

use std::ffi::c_int;
use std::io;

use super::child::Child;
use super::os::checked;

const GET_SYSCALL_INFO: u32 = 0x420e;
const OPTIONS: c_int = libc::PTRACE_O_TRACESECCOMP
    | libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_EXITKILL;
/// The reasons for a stop, besides a signal.
const BEFORE_CALL: c_int = libc::SIGTRAP | libc::PTRACE_EVENT_SECCOMP << 8;
const AFTER_CALL: c_int = libc::SIGTRAP | 0x80;

/// In the child: from now on it obeys the thread that started it.
pub fn submit() -> io::Result<()> {
    // SAFETY: the request takes no pointers.
    checked(unsafe { libc::ptrace(libc::PTRACE_TRACEME, 0, 0usize, 0usize) } as c_int).map(drop)
}

/// Follows a child that has submitted until it ends, and leaves it unreaped.
pub fn is_refused_memory(child: &Child) -> bool {
    let mut is_refused = false;
    while let Some((thread, status)) = next_event(child.pid.as_raw_pid()) {
        // SAFETY: only one request writes, and it is given `call` with its size. Any of them fails
        // harmlessly on a thread that has ended.
        let ask = |request: u32, address: usize, data: usize| unsafe {
            libc::ptrace(request as _, thread, address, data)
        };
        let resume = |signal: c_int| ask(libc::PTRACE_CONT as _, 0, signal as usize);
        match status >> 8 {
            _ if !libc::WIFSTOPPED(status) => continue,
            BEFORE_CALL => ask(libc::PTRACE_SYSCALL as _, 0, 0),
            AFTER_CALL => {
                // A `ptrace_syscall_info`, as far as the call's result.
                let mut call = [0i64; 4];
                ask(GET_SYSCALL_INFO, size_of_val(&call), (&raw mut call).expose_provenance());
                if call[3] == -i64::from(libc::ENOMEM) {
                    is_refused = true;
                    child.kill();
                }
                resume(0)
            }
            // The start of the program or of a thread.
            _ if matches!(libc::WSTOPSIG(status), libc::SIGTRAP | libc::SIGSTOP) => {
                ask(libc::PTRACE_SETOPTIONS as _, 0, OPTIONS as usize);
                resume(0)
            }
            signal => resume(signal),
        };
    }
    is_refused
}

/// The next thread to stop or end, and its status; `None` once the process has ended.
fn next_event(process: i32) -> Option<(i32, c_int)> {
    let options = libc::WEXITED | libc::WNOWAIT | libc::__WALL;
    // SAFETY: all zeroes is a valid `siginfo_t`, which the call fills in.
    unsafe {
        let mut event: libc::siginfo_t = std::mem::zeroed();
        while let Err(error) =
            checked(libc::waitid(libc::P_PGID, process as _, &mut event, options))
        {
            if error.kind() != io::ErrorKind::Interrupted {
                return None;
            }
        }
        let (thread, mut status) = (event.si_pid(), 0);
        if thread == process && event.si_code != libc::CLD_TRAPPED {
            return None;
        }
        libc::waitpid(thread, &mut status, libc::__WALL);
        Some((thread, status))
    }
}
