//! Which of the kernel's guards are there to enforce a jail.

use std::sync::LazyLock;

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
