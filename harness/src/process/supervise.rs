//! Feeds a child, drains it and holds it to its limits, all from one thread.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::{Duration, Instant};

use super::spawn::{Child, spawn};
use super::stopwatch::{Stopwatch, TICK};
use super::{End, Flow, Job, Outcome};

pub type OnOutput<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> Flow;

/// The usual capacity of a pipe.
const PIPEFUL: usize = 64 * 1024;
/// How much of stderr's end is kept, to see a last complaint about memory.
const TAIL: usize = 512;
/// After this many small reads, pause between them: waking for each line slows the child down.
const CHATTY: u32 = 64;

struct Streams<'a> {
    stdin: Option<PipeWriter>,
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    unsent: &'a [u8],
    output: Vec<u8>,
    errors: Vec<u8>,
    errors_kept: usize,
    errors_seen: usize,
}

pub fn supervise(job: &Job, mut reader: Option<OnOutput>) -> io::Result<Outcome> {
    let started = Instant::now();
    let cpu_limit = reader.is_none().then_some(job.limits.time);
    let (mut child, pipes) = spawn(job, cpu_limit)?;
    let mut streams = Streams {
        stdin: Some(pipes.stdin),
        stdout: Some(pipes.stdout),
        stderr: Some(pipes.stderr),
        unsent: job.stdin,
        output: Vec::new(),
        errors: Vec::new(),
        errors_kept: job.limits.stderr_kept,
        errors_seen: 0,
    };
    let cut_short = watch(job, &child, &mut streams, &mut reader)?;
    let exit = child.finish()?;
    let end = match cut_short {
        Some(end) => end,
        None if cpu_limit.is_some_and(|limit| exit.cpu > limit) => End::Timeout,
        None if !exit.end.is_success() && streams.ends_out_of_memory() => End::MemoryLimit,
        None => exit.end,
    };
    streams.errors.truncate(streams.errors_kept);
    Ok(Outcome {
        end,
        stdout: streams.output,
        stderr: streams.errors,
        elapsed: started.elapsed(),
        cpu: exit.cpu,
    })
}

/// Returns `None` when the child has ended by itself, or else the reason to end it.
fn watch(
    job: &Job,
    child: &Child,
    streams: &mut Streams,
    reader: &mut Option<OnOutput>,
) -> io::Result<Option<End>> {
    let end_signal = child.end_signal();
    let mut stopwatch = Stopwatch::start(child.pid);
    let (mut moved_this_tick, mut small_reads) = (0, 0);
    loop {
        // Asked first, so that the reads below see all that an ended child wrote.
        let ended = child.has_ended();
        let moved = streams.feed() + streams.drain()?;
        match reader.as_mut().map_or(Flow::Wait, |read| read(&mut streams.output)) {
            Flow::Wait => {}
            Flow::Progress => stopwatch.restart(),
            Flow::Stop => return Ok(Some(End::Stopped)),
        }
        if streams.output.len().max(streams.errors_seen) as u64 > job.limits.output {
            return Ok(Some(End::OutputLimit));
        }
        if ended && moved == 0 {
            return Ok(None);
        }
        if job.cancel.is_set() {
            return Ok(Some(End::Stopped));
        }
        moved_this_tick += moved;
        if stopwatch.is_due() {
            let held_up = std::mem::take(&mut moved_this_tick) >= PIPEFUL / 4;
            if let Some(end) = stopwatch.tick(&job.limits, held_up) {
                return Ok(Some(end));
            }
        }
        if (1..PIPEFUL / 16).contains(&moved) {
            small_reads += 1;
            if small_reads > CHATTY {
                std::thread::sleep(Duration::from_micros(300));
            }
        }
        if !ended {
            streams.wait(end_signal.as_ref());
        }
    }
}

impl Streams<'_> {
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

    fn drain(&mut self) -> io::Result<usize> {
        let errors = read_some(&mut self.stderr, &mut self.errors)?;
        self.errors_seen += errors;
        if self.errors.len() > self.errors_kept + TAIL {
            self.errors.drain(self.errors_kept..self.errors.len() - TAIL);
        }
        Ok(errors + read_some(&mut self.stdout, &mut self.output)?)
    }

    fn wait(&self, end_signal: Option<&OwnedFd>) {
        let entry =
            |fd: Option<i32>, events| libc::pollfd { fd: fd.unwrap_or(-1), events, revents: 0 };
        let mut entries = [
            entry(self.stdin.as_ref().map(AsRawFd::as_raw_fd), libc::POLLOUT),
            entry(self.stdout.as_ref().map(AsRawFd::as_raw_fd), libc::POLLIN),
            entry(self.stderr.as_ref().map(AsRawFd::as_raw_fd), libc::POLLIN),
            entry(end_signal.map(AsRawFd::as_raw_fd), libc::POLLIN),
        ];
        // With no signal for the end, a closed stdout is the hint that it is near.
        let patience =
            if end_signal.is_none() && self.stdout.is_none() { 1 } else { TICK.as_millis() };
        // SAFETY: the pointer and length describe `entries`. An error only makes us look again.
        unsafe { libc::poll(entries.as_mut_ptr(), entries.len() as _, patience as i32) };
    }

    /// std's last words when the allocator refuses it.
    fn ends_out_of_memory(&self) -> bool {
        let tail = &self.errors[self.errors.len().saturating_sub(TAIL)..];
        memchr::memmem::find(tail, b"memory allocation of ").is_some()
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
