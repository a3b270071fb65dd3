//! Helpers for the calls that a new child makes, where only libc will do.

use std::io;
use std::os::fd::RawFd;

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
