//! Catches what goes around the model: faults, hangs and raw system calls.

use std::ffi::c_int;
use std::ptr;

use crate::{outbox, sys, unmodelled};

#[repr(C)]
struct SignalAction {
    handler: extern "C" fn(c_int, &SignalInfo),
    blocked: [u64; 16],
    flags: c_int,
    restorer: usize,
}

#[repr(C)]
struct SignalInfo {
    numbers: [c_int; 4],
    fault_address: usize,
}

#[repr(C)]
struct SignalStack {
    start: *mut u8,
    flags: c_int,
    length: usize,
}

/// One instruction of classic BPF.
#[repr(C)]
struct Instruction {
    code: u16,
    skip_if_true: u8,
    skip_if_false: u8,
    operand: u32,
}

#[repr(C)]
struct Filter {
    length: u16,
    instructions: *const Instruction,
}

unsafe extern "C" {
    fn sigaction(signal: c_int, action: *const SignalAction, old: *mut SignalAction) -> c_int;
    fn sigaltstack(stack: *const SignalStack, old: *mut SignalStack) -> c_int;
    fn setitimer(clock: c_int, interval_then_first: *const [i64; 4], old: *mut [i64; 4]) -> c_int;
}

const SIGPROF: c_int = 27;
const SIGSYS: c_int = 31;
/// SIGILL, SIGTRAP, SIGBUS, SIGFPE and SIGSEGV.
const FAULTS: [c_int; 5] = [4, 5, 7, 8, 11];
const WITH_INFO: c_int = 4;
const ON_OWN_STACK_AND_RESTARTING: c_int = 0x0800_0000 | 0x1000_0000;
const ITIMER_PROF: c_int = 2;
const HEARTBEAT_MICROS: i64 = 10_000;

pub fn raise() {
    extern "C" fn handle(signal: c_int, info: &SignalInfo) {
        match signal {
            SIGPROF => outbox::heartbeat(),
            SIGSYS => outbox::defer("makes a raw system call"),
            _ => match unmodelled::at(info.fault_address) {
                Some(import) => unmodelled::call(import),
                None => outbox::defer("ends by a fault, such as a stack overflow"),
            },
        }
    }
    let length = 256 * 1024;
    let stack = SignalStack { start: sys::reserve(length), flags: 0, length };
    let action = SignalAction {
        handler: handle,
        blocked: [!0; 16],
        flags: WITH_INFO | ON_OWN_STACK_AND_RESTARTING,
        restorer: 0,
    };
    // SAFETY: the structures have glibc's layout, and the handler is async-signal-safe.
    unsafe {
        sigaltstack(&stack, ptr::null_mut());
        for signal in FAULTS.into_iter().chain([SIGPROF, SIGSYS]) {
            sigaction(signal, &action, ptr::null_mut());
        }
        setitimer(ITIMER_PROF, &[0, HEARTBEAT_MICROS, 0, HEARTBEAT_MICROS], ptr::null_mut());
    }
    trap_system_calls();
}

/// Without seccomp this does nothing, and only the replays stand between inline assembly and us.
fn trap_system_calls() {
    const WRITE: u32 = 1;
    /// rt_sigreturn, madvise, clock_gettime and exit_group.
    const ALLOWED: [u32; 4] = [15, 28, 228, 231];
    const CALL_NUMBER: u32 = 0;
    const FIRST_ARGUMENT: u32 = 16;
    let plain = |code, operand| Instruction { code, skip_if_true: 0, skip_if_false: 0, operand };
    let load = |offset| plain(0x20, offset);
    let (allow, trap) = (|| plain(0x06, 0x7fff_0000), || plain(0x06, 0x0003_0000));
    let if_equal = |operand| Instruction { code: 0x15, skip_if_true: 0, skip_if_false: 1, operand };
    let unless_equal =
        |operand| Instruction { code: 0x15, skip_if_true: 1, skip_if_false: 0, operand };

    let mut program = vec![load(CALL_NUMBER)];
    program.extend(ALLOWED.into_iter().flat_map(|call| [if_equal(call), allow()]));
    program.extend([unless_equal(WRITE), trap(), load(FIRST_ARGUMENT)]);
    program.extend([if_equal(outbox::RESULTS as u32), allow(), if_equal(2), allow(), trap()]);
    let program = program.leak();
    let filter = Filter { length: program.len() as u16, instructions: program.as_ptr() };
    const PR_SET_NO_NEW_PRIVS: c_int = 38;
    const PR_SET_SECCOMP: c_int = 22;
    const SECCOMP_MODE_FILTER: usize = 2;
    // SAFETY: `filter` has the kernel's layout and describes `program`.
    unsafe {
        sys::prctl(PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize);
        sys::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    }
}
