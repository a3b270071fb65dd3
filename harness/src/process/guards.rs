//! Which of the kernel's guards are there to enforce a jail, and how a child enters one.

use std::io;
use std::sync::LazyLock;

#[cfg(target_os = "linux")]
use super::job::Jail;
use super::job::Job;
use super::os;

/// The guards that this machine offers.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Guards {
    pub landlock: bool,
    pub seccomp: bool,
}

/// Whether `GOLF_DISABLE` lists `feature`, so that the way without it can be tried anywhere.
pub fn switched_off(feature: &str) -> bool {
    std::env::var("GOLF_DISABLE").is_ok_and(|list| list.split(',').any(|name| name == feature))
}

impl Guards {
    pub fn available() -> Self {
        static GUARDS: LazyLock<Guards> = LazyLock::new(|| {
            #[cfg(target_os = "linux")]
            return Guards {
                landlock: !switched_off("landlock") && super::landlock::is_available(),
                seccomp: !switched_off("seccomp") && super::seccomp::is_available(),
            };
            #[cfg(not(target_os = "linux"))]
            Guards { landlock: false, seccomp: false }
        });
        *GUARDS
    }

    /// One sentence on what is not enforced, if anything.
    pub fn gaps(self) -> Option<&'static str> {
        match (self.landlock, self.seccomp) {
            (true, true) => None,
            (false, true) => Some(
                "not enforced without Landlock: answers and the compiler can read and change your files",
            ),
            (true, false) => Some(
                "not enforced without seccomp: answers can open sockets, start processes \
                 and change file modes",
            ),
            (false, false) => Some(
                "not enforced without Landlock and seccomp: answers can read and change your files, \
                 open sockets and start processes",
            ),
        }
    }
}

/// A jail made ready in the parent, so that the child need not allocate to enter it.
#[derive(Default)]
pub struct Prepared {
    #[cfg(target_os = "linux")]
    rules: Option<super::landlock::Rules>,
    #[cfg(target_os = "linux")]
    filter: Option<super::seccomp::Filter>,
}

#[cfg(target_os = "linux")]
impl Prepared {
    pub fn new(job: &Job) -> io::Result<Self> {
        let guards = Guards::available();
        let mut prepared = Self::default();
        if guards.landlock && !matches!(job.jail, Jail::Trusted) {
            prepared.rules = Some(super::landlock::Rules::new(job).map_err(io::Error::other)?);
        }
        if guards.seccomp && matches!(job.jail, Jail::Answer { .. }) {
            let linkage = super::linkage::Linkage::of(job.program).unwrap_or_default();
            prepared.filter = super::seccomp::Filter::new(&linkage);
        }
        Ok(prepared)
    }

    pub fn enter(&mut self) -> io::Result<()> {
        if self.rules.is_some() || self.filter.is_some() {
            // SAFETY: no pointers. Both guards ask an unprivileged process for this promise.
            os::checked(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) })?;
        }
        self.rules.as_ref().map_or(Ok(()), |rules| rules.enter())?;
        os::close_from(3);
        self.filter.as_mut().map_or(Ok(()), |filter| filter.enter())
    }
}

#[cfg(not(target_os = "linux"))]
impl Prepared {
    pub fn new(_: &Job) -> io::Result<Self> {
        Ok(Self::default())
    }

    pub fn enter(&mut self) -> io::Result<()> {
        os::close_from(3);
        Ok(())
    }
}
