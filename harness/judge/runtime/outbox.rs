//! Results on their way to the harness: a greeting, then for each input a length, its stdout and
//! one byte of status.
//!
//! Results are sent in bulk. A signal handler may send the finished ones at any moment, so that
//! when the process hangs or dies, the first input without a result is the one to blame.

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use crate::frame::{self, LENGTH};
use crate::sys;

/// A copy of stdout. The guard forbids the original, to catch writes that go around libc.
pub const RESULTS: c_int = 200;
const GREETING: &[u8] = b"golf batch\n";
const BULK: usize = 32 * 1024;

static BUFFER: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());
// Offsets into the buffer: SENT <= FINISHED <= END.
static SENT: AtomicUsize = AtomicUsize::new(0);
static FINISHED: AtomicUsize = AtomicUsize::new(0);
static END: AtomicUsize = AtomicUsize::new(0);
/// While the program runs, only a handler sends; otherwise, only the runtime does.
static RUNNING: AtomicBool = AtomicBool::new(false);

/// Makes room for inputs that each print at most `output` bytes.
pub fn open(output: usize) {
    BUFFER.store(sys::reserve(BULK + LENGTH + output + 1), Relaxed);
    sys::dup2(1, RESULTS);
    send(GREETING);
}

pub fn begin() {
    END.store(FINISHED.load(Relaxed) + LENGTH, Relaxed);
    RUNNING.store(true, Release);
}

/// # Safety
/// One input's appends must not total more than was promised to [`open`].
pub unsafe fn append(bytes: &[u8]) {
    let end = END.load(Relaxed);
    // SAFETY: fewer than BULK bytes precede this input, and the caller bounds the rest.
    unsafe { BUFFER.load(Relaxed).add(end).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    END.store(end + bytes.len(), Relaxed);
}

pub fn finish(status: u8) {
    RUNNING.store(false, Relaxed);
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
    let (start, end) = (FINISHED.load(Relaxed), END.load(Relaxed) + 1);
    // SAFETY: `open` left room for the length and the status.
    unsafe {
        let buffer = BUFFER.load(Relaxed);
        buffer.add(start).cast::<[u8; LENGTH]>().write(frame::header(end - start - LENGTH));
        buffer.add(end - 1).write(status);
    }
    FINISHED.store(end, Relaxed);
    if end >= BULK {
        send_finished();
        SENT.store(0, Relaxed);
        FINISHED.store(0, Relaxed);
    }
}

/// Called on a timer, so that the harness can tell slow progress from a hang.
pub fn heartbeat() {
    if RUNNING.load(Acquire) {
        send_finished();
    }
}

/// Every input has been run.
pub fn close() -> ! {
    send_finished();
    sys::_exit(0)
}

/// Hands the current input to a real process. `reason` continues "The program ...".
pub fn defer(reason: &str) -> ! {
    RUNNING.store(false, Release);
    send_finished();
    // SAFETY: the pointer and length describe `reason`.
    unsafe { sys::write(2, reason.as_ptr(), reason.len()) };
    sys::_exit(1)
}

fn send_finished() {
    let (sent, finished) = (SENT.load(Relaxed), FINISHED.load(Relaxed));
    if sent < finished {
        // SAFETY: this part of the buffer is written and no longer changes.
        send(unsafe {
            std::slice::from_raw_parts(BUFFER.load(Relaxed).add(sent), finished - sent)
        });
        SENT.store(finished, Relaxed);
    }
}

fn send(mut bytes: &[u8]) {
    while !bytes.is_empty() {
        // SAFETY: the pointer and length describe `bytes`.
        match usize::try_from(unsafe { sys::write(RESULTS, bytes.as_ptr(), bytes.len()) }) {
            Ok(sent) => bytes = &bytes[sent..],
            Err(_) => sys::_exit(1),
        }
    }
}
