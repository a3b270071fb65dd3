//! How a child on Linux enters its jail and becomes the program.

use std::ffi::{CStr, c_char};
use std::io;

use super::guards::Guards;
use super::job::{Jail, Job};
use super::linkage::Linkage;
use super::{landlock, os, seccomp, trace};

/// Made ready in the parent, so that the child need not allocate.
pub struct JailEntry {
    rules: Option<landlock::Rules>,
    filter: Option<seccomp::Filter>,
    /// For a child that is traced.
    stops: Option<seccomp::Filter>,
    password: u64,
}

impl JailEntry {
    pub fn new(job: &Job, is_traced: bool) -> io::Result<Self> {
        let guards = Guards::available();
        let is_answer = matches!(job.jail, Jail::Answer { .. });
        let linkage = is_answer.then_some(job.program).and_then(Linkage::of).unwrap_or_default();
        let rules = (guards.landlock && !matches!(job.jail, Jail::Trusted))
            .then(|| landlock::Rules::new(job, &linkage).map_err(io::Error::other));
        Ok(Self {
            rules: rules.transpose()?,
            filter: (guards.seccomp && is_answer).then(|| seccomp::Filter::new(&linkage)).flatten(),
            stops: is_traced.then(seccomp::Filter::stopping_at_mmap).transpose()?,
            password: *seccomp::PASSWORD,
        })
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
        if self.rules.is_some() || self.filter.is_some() || self.stops.is_some() {
            // SAFETY: no pointers. Both guards ask an unprivileged process for this promise.
            os::checked(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) })?;
        }
        if let Some(stops) = &mut self.stops {
            trace::submit().and_then(|()| stops.enter())?;
        }
        self.rules.as_ref().map_or(Ok(()), |rules| rules.enter())?;
        os::close_from(3);
        self.filter.as_mut().map_or(Ok(()), |filter| filter.enter())?;
        let (program, args, env) = (program.as_ptr(), args.as_ptr(), env.as_ptr());
        // SAFETY: the caller vouches for the lists.
        os::checked(
            unsafe { libc::syscall(libc::SYS_execve, program, args, env, self.password) } as i32
        )
        .map(drop)
    }
}
