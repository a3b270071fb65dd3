//! The few parts of glibc on x86-64 Linux that the runtime itself uses.

use std::arch::asm;
use std::ffi::{c_char, c_int, c_void};

unsafe extern "C" {
    pub static environ: *mut *const c_char;
    pub safe fn _exit(status: c_int) -> !;
    pub safe fn clock_gettime(clock: c_int, time: &mut [u64; 2]) -> c_int;
    pub safe fn dup2(from: c_int, to: c_int) -> c_int;
    pub fn write(fd: c_int, bytes: *const u8, count: usize) -> isize;
    pub fn mprotect(start: *mut u8, length: usize, access: c_int) -> c_int;
    pub fn madvise(start: *mut u8, length: usize, advice: c_int) -> c_int;
    pub fn prctl(option: c_int, ...) -> c_int;
    fn mmap(
        at: *mut c_void,
        length: usize,
        access: c_int,
        flags: c_int,
        fd: c_int,
        offset: i64,
    ) -> *mut u8;
    safe fn __errno_location() -> *mut c_int;
}

pub const PAGE: usize = 4096;
pub const NO_ACCESS: c_int = 0;
pub const READ_ONLY: c_int = 1;
pub const READ_WRITE: c_int = 3;
pub const MADV_DONTNEED: c_int = 4;

/// Zeroed memory that lasts as long as the process, and costs nothing until it is touched.
pub fn reserve(length: usize) -> *mut u8 {
    const PRIVATE_ANONYMOUS_UNRESERVED: c_int = 0x2 | 0x20 | 0x4000;
    // SAFETY: a new mapping overlaps nothing.
    let start = unsafe {
        mmap(std::ptr::null_mut(), length, READ_WRITE, PRIVATE_ANONYMOUS_UNRESERVED, -1, 0)
    };
    if start.addr() == usize::MAX { crate::defer("could not be given memory") } else { start }
}

pub fn set_errno(errno: c_int) {
    // SAFETY: glibc returns this thread's own variable.
    unsafe { *__errno_location() = errno }
}

/// Rounding, precision and exception flags, as the kernel sets them for a new process.
pub fn reset_floating_point() {
    static MXCSR: u32 = 0x1f80;
    // SAFETY: this is the mode that compiled code assumes.
    unsafe { asm!("fninit", "ldmxcsr [{}]", in(reg) &MXCSR, clobber_abi("C"), options(nostack)) }
}

/// A seed that differs from run to run.
pub fn clock_noise() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64)
}
