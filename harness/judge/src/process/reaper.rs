//! Makes sure that no child outlives the harness, even after SIGKILL.
//!
//! Each child writes its process group into a table in shared memory. A tiny process waits on a
//! pipe that only the harness holds open, and kills every listed group when the pipe closes.

use std::io::{self, PipeWriter};
use std::os::fd::AsRawFd;
use std::sync::LazyLock;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;

use super::os::{checked, close_from};

/// More than the most children that run at once.
const SLOTS: usize = 1024;
const FREE: i32 = 0;
const RESERVED: i32 = -1;

#[repr(C)]
struct GroupEntry {
    group: AtomicI32,
    /// Why the child could not start, as an `errno`.
    error: AtomicI32,
}

static TABLE: LazyLock<&[GroupEntry]> = LazyLock::new(|| {
    let (access, sharing) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANON);
    // SAFETY: the mapping is new, zeroed and never unmapped, and zeroes are free entries.
    unsafe {
        let table = libc::mmap(
            std::ptr::null_mut(),
            SLOTS * size_of::<GroupEntry>(),
            access,
            sharing,
            -1,
            0,
        );
        if table == libc::MAP_FAILED {
            &[]
        } else {
            std::slice::from_raw_parts(table.cast(), SLOTS)
        }
    }
});

/// One child's place in the table.
pub struct GroupSlot(&'static GroupEntry);

impl GroupSlot {
    pub fn reserve() -> io::Result<Self> {
        let take = |entry: &&GroupEntry| {
            entry.group.compare_exchange(FREE, RESERVED, SeqCst, SeqCst).is_ok()
        };
        let entry =
            TABLE.iter().find(take).ok_or(io::Error::other("too many children; lower --jobs"))?;
        entry.error.store(0, SeqCst);
        Ok(Self(entry))
    }

    pub fn register(&self, group: i32) {
        self.0.group.store(group, SeqCst);
    }

    pub fn set_error(&self, error: &io::Error) {
        self.0.error.store(error.raw_os_error().unwrap_or(libc::EINVAL), SeqCst);
    }

    pub fn error(&self) -> Option<io::Error> {
        Some(self.0.error.load(SeqCst))
            .filter(|&errno| errno != 0)
            .map(io::Error::from_raw_os_error)
    }
}

impl Drop for GroupSlot {
    fn drop(&mut self) {
        self.0.group.store(FREE, SeqCst);
    }
}

/// The waiting process. Dropping this ends it.
pub struct Reaper {
    pid: i32,
    lifeline: Option<PipeWriter>,
}

impl Reaper {
    pub fn start() -> io::Result<Self> {
        let table = *TABLE;
        let (watched, lifeline) = io::pipe()?;
        // SAFETY: the child makes only async-signal-safe calls, on its own stack, and never returns.
        unsafe {
            // An inherited SIG_IGN would make the kernel discard every child's status.
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            let pid = checked(libc::fork())?;
            if pid == 0 {
                // Out of the terminal's reach, and holding nothing open but the pipe.
                libc::setsid();
                libc::dup2(watched.as_raw_fd(), 0);
                close_from(1);
                while libc::read(0, [0u8].as_mut_ptr().cast(), 1) < 0 {}
                for group in table.iter().map(|entry| entry.group.load(SeqCst)).filter(|&g| g > 0) {
                    libc::killpg(group, libc::SIGKILL);
                }
                libc::_exit(0);
            }
            Ok(Self { pid, lifeline: Some(lifeline) })
        }
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        self.lifeline = None;
        // SAFETY: the process is our own child, and a null status is allowed.
        unsafe { libc::waitpid(self.pid, std::ptr::null_mut(), 0) };
    }
}
