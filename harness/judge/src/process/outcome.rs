//! How a run went.

use std::fmt;
use std::time::Duration;

#[derive(Debug)]
pub struct Outcome {
    pub end: End,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub elapsed: Duration,
    /// Processor time, which a busy machine does not stretch.
    pub cpu: Duration,
    /// The most that counted against the time limit, to within a tick.
    pub charged: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    Timeout,
    OutputLimit,
    MemoryLimit,
    /// Its reader had seen enough.
    Stopped,
}

impl End {
    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }

    /// Whether the machine, rather than the program, may have caused this end.
    pub fn is_transient(self) -> bool {
        matches!(
            self,
            Self::Timeout | Self::Signalled(libc::SIGKILL | libc::SIGTERM | libc::SIGINT)
        )
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(f, "ended with status {status}"),
            Self::Signalled(libc::SIGABRT) => f.write_str("aborted"),
            Self::Signalled(libc::SIGSEGV) => {
                f.write_str("ended by SIGSEGV, often a stack overflow")
            }
            Self::Signalled(signal) => write!(f, "ended by signal {signal}"),
            Self::Timeout => f.write_str("ran out of time"),
            Self::OutputLimit => f.write_str("printed too much"),
            Self::MemoryLimit => f.write_str("ran out of memory"),
            Self::Stopped => f.write_str("was stopped"),
        }
    }
}
