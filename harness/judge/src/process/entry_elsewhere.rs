//! How a child becomes the program where there are no guards and no tracing.

use std::ffi::{CStr, c_char};
use std::io;

use super::job::Job;
use super::os;

pub struct JailEntry;

impl JailEntry {
    pub fn new(_: &Job, _is_traced: bool) -> io::Result<Self> {
        Ok(Self)
    }

    /// Returns only if it fails.
    ///
    /// # Safety
    /// `args` and `env` must be lists of C strings that end in null.
    pub unsafe fn exec(
        &mut self,
        program: &CStr,
        args: &[*const c_char],
        env: &[*const c_char],
    ) -> io::Result<()> {
        os::close_from(3);
        // SAFETY: the caller vouches for the lists.
        os::checked(unsafe { libc::execve(program.as_ptr(), args.as_ptr(), env.as_ptr()) })
            .map(drop)
    }
}
