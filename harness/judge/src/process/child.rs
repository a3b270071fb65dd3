//! A running child, and how it ended.

use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::os::checked;
use super::outcome::End;
use super::reaper::GroupSlot;

/// A child that leads its own process group. Dropping it kills the group.
pub struct Child {
    pub pid: Pid,
    /// `None` once it has been waited for.
    pub slot: Option<GroupSlot>,
}

/// How a child ended, and the processor time that it used.
pub struct Exit {
    pub end: End,
    pub cpu: Duration,
}

impl Child {
    /// A descriptor that becomes readable when the child ends, where the system has such.
    pub fn end_signal(&self) -> Option<OwnedFd> {
        #[cfg(target_os = "linux")]
        return rustix::process::pidfd_open(self.pid, rustix::process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Leaves the child unreaped, so that its id still names its group and nothing else.
    pub fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(self.pid), options).ok().flatten();
        status.is_some_and(|status| status.exited() || status.killed() || status.dumped())
    }

    /// Kills the child, which may have left its group, and the group. Either may be gone already.
    pub fn kill(&self) {
        let _ = kill_process(self.pid, Signal::KILL);
        let _ = kill_process_group(self.pid, Signal::KILL);
    }

    /// Kills whatever is left of the group and collects the child's status.
    pub fn finish(&mut self) -> io::Result<Exit> {
        let slot = self.slot.take().ok_or(io::ErrorKind::NotFound)?;
        self.kill();
        let (pid, mut status) = (self.pid.as_raw_pid(), 0);
        // SAFETY: all zeroes is a valid `rusage`, which the call fills in.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            while let Err(error) = checked(libc::wait4(pid, &mut status, 0, &mut usage)) {
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
            usage
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let end = if libc::WIFEXITED(status) {
            End::Exited(libc::WEXITSTATUS(status))
        } else {
            End::Signalled(libc::WTERMSIG(status))
        };
        slot.error().map_or(Ok(Exit { end, cpu: time(usage.ru_utime) + time(usage.ru_stime) }), Err)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
