//! The C library as the program sees it. Each function does what the real one would do in a new,
//! contained process, or defers the input. Pointers are as valid as the real function requires.

use std::ffi::{CStr, c_char, c_int, c_long, c_void};
use std::{ptr, slice};

use crate::heap::ALIGN;
use crate::{Destructor, defer, end_input, runtime, sys, unmodelled};

const ESPIPE: c_int = 29;
const ENOSYS: c_int = 38;

fn fail(errno: c_int) -> isize {
    sys::set_errno(errno);
    -1
}

// Ends.

/// std has flushed stdout by now. What is left is to drop the thread-locals, newest first.
pub extern "C" fn exit(status: c_int) -> ! {
    while let Some(Destructor { run, object }) = runtime().destructors.pop() {
        // SAFETY: the program asked for this call.
        unsafe { run(object) };
    }
    end_input(status as u8)
}

pub extern "C" fn abort() -> ! {
    const ABORTED: u8 = 134;
    end_input(ABORTED)
}

pub extern "C" fn at_thread_exit(
    run: unsafe extern "C" fn(*mut c_void),
    object: *mut c_void,
) -> c_int {
    runtime().destructors.push(Destructor { run, object });
    0
}

// Memory.

fn or_defer(allocation: Option<*mut u8>) -> *mut u8 {
    allocation.unwrap_or_else(|| defer("uses much memory"))
}

pub extern "C" fn malloc(size: usize) -> *mut u8 {
    or_defer(runtime().heap.allocate(size, ALIGN, false))
}

pub extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
    or_defer(runtime().heap.allocate(count.saturating_mul(size), ALIGN, true))
}

pub extern "C" fn posix_memalign(allocation: &mut *mut u8, align: usize, size: usize) -> c_int {
    *allocation = or_defer(runtime().heap.allocate(size, align, false));
    0
}

pub unsafe extern "C" fn realloc(old: *mut u8, size: usize) -> *mut u8 {
    // SAFETY: a pointer that is not null came from this heap.
    if old.is_null() { malloc(size) } else { or_defer(unsafe { runtime().heap.resize(old, size) }) }
}

pub unsafe extern "C" fn free(allocation: *mut u8) {
    if !allocation.is_null() {
        // SAFETY: it came from this heap.
        unsafe { runtime().heap.free(allocation) }
    }
}

// Descriptors.

pub unsafe extern "C" fn open(path: *const c_char, flags: c_int) -> c_int {
    // SAFETY: a path is a C string.
    runtime().streams.open(unsafe { CStr::from_ptr(path) }.to_bytes(), flags)
}

pub extern "C" fn close(fd: c_int) -> c_int {
    runtime().streams.close(fd);
    0
}

pub unsafe extern "C" fn read(fd: c_int, into: *mut u8, most: usize) -> usize {
    let bytes = runtime().streams.read(fd, most);
    // SAFETY: `into` has room for `most` bytes.
    unsafe { into.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    bytes.len()
}

pub unsafe extern "C" fn write(fd: c_int, bytes: *const u8, count: usize) -> usize {
    // SAFETY: the pointer and count describe a buffer.
    runtime().streams.write(fd, unsafe { slice::from_raw_parts(bytes, count) });
    count
}

#[repr(C)]
pub struct Piece {
    bytes: *const u8,
    count: usize,
}

pub unsafe extern "C" fn writev(fd: c_int, pieces: *const Piece, count: c_int) -> usize {
    // SAFETY: `pieces` lists `count` buffers.
    unsafe {
        let pieces = slice::from_raw_parts(pieces, count as usize);
        pieces.iter().map(|piece| write(fd, piece.bytes, piece.count)).sum()
    }
}

/// `struct stat` as words: an empty pipe.
pub extern "C" fn fstat(fd: c_int, stat: &mut [u32; 36]) -> c_int {
    const MODE: usize = 6;
    const FIFO: u32 = 0o010600;
    runtime().streams.expect_open(fd);
    *stat = [0; 36];
    stat[MODE] = FIFO;
    0
}

/// What `fstat` is in a program that was linked against glibc before 2.33.
pub extern "C" fn versioned_fstat(_version: c_int, fd: c_int, stat: &mut [u32; 36]) -> c_int {
    fstat(fd, stat)
}

pub extern "C" fn lseek(fd: c_int) -> isize {
    runtime().streams.expect_open(fd);
    fail(ESPIPE)
}

/// As under the harness's seccomp filter; std then calls `fstat`.
pub extern "C" fn statx() -> isize {
    fail(ENOSYS)
}

// std's start-up.

#[repr(C)]
#[derive(PartialEq)]
pub struct Polled {
    fd: c_int,
    events: i32,
}

/// std asks whether the three standard descriptors are open.
pub extern "C" fn poll(polled: &[Polled; 3], count: usize, timeout: c_int) -> c_int {
    let standard = || *polled == [0, 1, 2].map(|fd| Polled { fd, events: 0 });
    if count == 3 && timeout == 0 && standard() { 0 } else { unmodelled::call("poll") }
}

/// std ignores SIGPIPE.
pub extern "C" fn signal(signal: c_int) -> usize {
    const SIGPIPE: c_int = 13;
    if signal == SIGPIPE { 0 } else { unmodelled::call("signal") }
}

/// Told that faults are handled already, std leaves them to the guard.
pub extern "C" fn sigaction(
    _: c_int,
    new: *const c_void,
    old_handler: Option<&mut usize>,
) -> c_int {
    const SIG_IGN: usize = 1;
    match old_handler {
        Some(handler) if new.is_null() => *handler = SIG_IGN,
        _ => unmodelled::call("sigaction"),
    }
    0
}

/// std does without the stack's bounds, as it must under Landlock.
pub extern "C" fn pthread_getattr_np() -> c_int {
    ENOSYS
}

pub extern "C" fn sysconf(name: c_int) -> usize {
    const PAGE_SIZE: c_int = 30;
    if name == PAGE_SIZE { sys::PAGE } else { unmodelled::call("sysconf") }
}

pub extern "C" fn getenv() -> *const c_char {
    ptr::null()
}

/// Only a panic message shows it.
pub extern "C" fn gettid() -> c_int {
    1
}

/// Seeds for `HashMap`, new for each input.
pub unsafe extern "C" fn getrandom(into: *mut u8, count: usize) -> usize {
    // SAFETY: `into` has room for `count` bytes.
    for bytes in unsafe { slice::from_raw_parts_mut(into, count) }.chunks_mut(8) {
        bytes.copy_from_slice(&next_random().to_le_bytes()[..bytes.len()]);
    }
    count
}

/// Each input runs as if up to an hour later, so that a gamble on the seconds or minutes shows.
pub extern "C" fn clock_gettime(clock: c_int, time: &mut [u64; 2]) -> c_int {
    const REAL_AND_MONOTONIC: [c_int; 2] = [0, 1];
    if !REAL_AND_MONOTONIC.contains(&clock) {
        defer("reads a processor's clock");
    }
    let delay = runtime().delay.unwrap_or_else(|| next_random() % 3600);
    runtime().delay = Some(delay);
    let status = sys::clock_gettime(clock, time);
    time[0] += delay;
    status
}

/// SplitMix64.
fn next_random() -> u64 {
    let state = &mut runtime().entropy;
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// With one thread, a futex wakes nobody. std makes the other calls where glibc is too old to.
pub unsafe extern "C" fn syscall(number: c_long, first: *mut u8, second: usize) -> isize {
    const GETTID: c_long = 186;
    const FUTEX: c_long = 202;
    const GETRANDOM: c_long = 318;
    const STATX: c_long = 332;
    const WAKE_PRIVATE: c_int = 129;
    match number {
        FUTEX if second as c_int == WAKE_PRIVATE => 0,
        GETTID => gettid() as isize,
        // SAFETY: the arguments are those of `getrandom`.
        GETRANDOM => unsafe { getrandom(first, second) as isize },
        STATX => statx(),
        _ => unmodelled::call("syscall"),
    }
}
