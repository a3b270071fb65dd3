//! The harness's ends of a child's standard streams. None of them blocks.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};

use super::job::Job;

/// The usual capacity of a pipe.
pub const PIPEFUL: usize = 64 * 1024;

pub struct Streams<'a> {
    stdin: Option<PipeWriter>,
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    unsent: &'a [u8],
    pub output: Vec<u8>,
    /// The first `errors_kept` bytes of stderr.
    pub errors: Vec<u8>,
    errors_kept: usize,
    pub errors_seen: usize,
}

impl<'a> Streams<'a> {
    pub fn new(
        job: &Job<'a>,
        stdin: PipeWriter,
        stdout: PipeReader,
        stderr: PipeReader,
    ) -> io::Result<Self> {
        for pipe in [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()] {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(Self {
            stdin: Some(stdin),
            stdout: Some(stdout),
            stderr: Some(stderr),
            unsent: job.stdin,
            output: Vec::new(),
            errors: Vec::new(),
            errors_kept: job.limits.stderr_kept,
            errors_seen: 0,
        })
    }

    /// Moves what can be moved at once, and returns the number of bytes.
    pub fn exchange(&mut self) -> io::Result<usize> {
        let sent = self.feed();
        let errors = read_some(&mut self.stderr, &mut self.errors)?;
        self.errors_seen += errors;
        self.errors.truncate(self.errors_kept);
        Ok(sent + errors + read_some(&mut self.stdout, &mut self.output)?)
    }

    /// Waits until there is more to move or the child ends, but no longer than `patience`.
    pub fn wait(&self, end_signal: Option<&OwnedFd>, mut patience: Duration) {
        // With no signal for the end, a closed stdout is the hint that it is near.
        if end_signal.is_none() && self.stdout.is_none() {
            patience = Duration::from_millis(1);
        }
        let entries = [
            self.stdin.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            end_signal.map(|signal| PollFd::new(signal, PollFlags::IN)),
        ];
        let mut entries: Vec<_> = entries.into_iter().flatten().collect();
        // An error only makes us look again.
        let _ = poll(&mut entries, patience.try_into().ok().as_ref());
    }

    fn feed(&mut self) -> usize {
        let Some(stdin) = &mut self.stdin else { return 0 };
        let sent = match stdin.write(self.unsent) {
            Ok(sent) => sent,
            Err(error) if is_passing(&error) => 0,
            // A child need not read its input.
            Err(_) => self.unsent.len(),
        };
        self.unsent = &self.unsent[sent..];
        if self.unsent.is_empty() {
            self.stdin = None;
        }
        sent
    }
}

/// Appends what is waiting in `pipe`, and closes it at its end.
fn read_some(pipe: &mut Option<PipeReader>, into: &mut Vec<u8>) -> io::Result<usize> {
    let Some(open) = pipe else { return Ok(0) };
    let before = into.len();
    match open.take(PIPEFUL as u64).read_to_end(into) {
        Ok(count) if count < PIPEFUL => *pipe = None,
        Err(error) if !is_passing(&error) => return Err(error),
        _ => {}
    }
    Ok(into.len() - before)
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
