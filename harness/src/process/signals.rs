//! Ctrl-C and SIGTERM ask the work to stop, so that it can save its progress and tidy up.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

static RECEIVED: AtomicI32 = AtomicI32::new(0);
static CANCELLED: AtomicBool = AtomicBool::new(false);

/// The error of every run that a signal cut short.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on the first signal sets [`interrupted`]; a second one ends the process.
pub fn catch_interrupts() {
    extern "C" fn note(signal: i32) {
        RECEIVED.store(signal, Ordering::Relaxed);
    }
    for signal in [libc::SIGINT, libc::SIGTERM] {
        // SAFETY: all zeroes is a valid `sigaction`, and the handler only stores to an atomic.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = note as *const () as usize;
            action.sa_flags = libc::SA_RESETHAND;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

/// Whether the work in hand should stop.
pub fn interrupted() -> bool {
    signalled() || CANCELLED.load(Ordering::SeqCst)
}

/// Stops the work in hand as a signal would, or lets new work start.
pub fn set_cancelled(cancelled: bool) {
    CANCELLED.store(cancelled, Ordering::SeqCst);
}

pub fn signalled() -> bool {
    RECEIVED.load(Ordering::Relaxed) != 0
}

/// For a command to which Ctrl-C means "finish now" and is no failure.
pub fn forget_interrupt() {
    RECEIVED.store(0, Ordering::Relaxed);
}

/// Dies of the signal that was caught, if any, so that a calling shell or make stops too.
pub fn end_if_interrupted() {
    if signalled() {
        // SAFETY: no pointers. The handler has reset itself, so the signal takes its usual course.
        unsafe { libc::raise(RECEIVED.load(Ordering::Relaxed)) };
    }
}

pub(super) fn check() -> Result<(), Interrupted> {
    if interrupted() { Err(Interrupted) } else { Ok(()) }
}
