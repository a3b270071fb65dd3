//! Feeds a child, drains it and holds it to its limits, all from one thread.

use std::io;
use std::time::{Duration, Instant};

use super::child::Child;
use super::job::Job;
use super::outcome::{End, Outcome};
use super::spawn::spawn;
use super::stopwatch::{Stopwatch, tick};
use super::streams::{PIPEFUL, Streams};

/// What a streaming reader makes of the output so far.
pub enum Flow {
    Wait,
    /// A unit of work is done: the time limit starts again.
    Progress,
    /// This is the time limit from now on.
    Allow(Duration),
    Stop,
}

pub type OnOutput<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> Flow;

/// After this many small reads, pause between them: waking for each line slows the child down.
const CHATTY: u32 = 64;

pub fn supervise(job: &Job, mut reader: Option<OnOutput>) -> io::Result<Outcome> {
    let started = Instant::now();
    let cpu_limit = reader.is_none().then_some(job.limits.time);
    let (mut child, mut streams) = spawn(job, cpu_limit, false)?;
    let mut stopwatch = Stopwatch::start(child.pid);
    let cut_short = watch(job, &child, &mut streams, &mut stopwatch, &mut reader)?;
    let exit = child.finish()?;
    let elapsed = started.elapsed();
    let end = match cut_short {
        Some(end) => end,
        None if cpu_limit.is_some_and(|limit| exit.cpu > limit) => End::Timeout,
        #[cfg(target_os = "linux")]
        None if ran_out_of_memory(job, exit.end) => End::MemoryLimit,
        None => exit.end,
    };
    let (stdout, stderr) = (streams.output, streams.errors);
    Ok(Outcome { end, stdout, stderr, elapsed, cpu: exit.cpu, charged: stopwatch.longest })
}

/// Whether an answer came to its `end` because the kernel refused it memory.
#[cfg(target_os = "linux")]
fn ran_out_of_memory(job: &Job, end: End) -> bool {
    use super::job::Jail;
    use super::linkage::Linkage;
    match (&job.jail, end) {
        // std aborts then, but so may any program, with the same last words. A traced run tells.
        (Jail::Answer { preload: None }, End::Signalled(libc::SIGABRT)) => {
            run_traced(job).unwrap_or(false)
        }
        // Statics that do not fit end a program before it starts.
        (Jail::Answer { preload: None }, End::Signalled(libc::SIGSEGV)) => Linkage::of(job.program)
            .is_some_and(|linkage| linkage.size > job.limits.memory + job.limits.untouched),
        _ => false,
    }
}

/// Whether a second run is refused memory. Tracing slows it, and it is known to end.
#[cfg(target_os = "linux")]
fn run_traced(job: &Job) -> io::Result<bool> {
    let mut job = job.clone();
    job.limits.time = job.limits.time.saturating_mul(10) + Duration::from_secs(10);
    let (child, mut streams) = spawn(&job, None, true)?;
    Ok(std::thread::scope(|scope| {
        scope.spawn(|| {
            let _ = watch(&job, &child, &mut streams, &mut Stopwatch::start(child.pid), &mut None);
            child.kill();
        });
        super::trace::is_refused_memory(&child)
    }))
}

/// Returns `None` when the child has ended by itself, or else the reason to end it.
fn watch(
    job: &Job,
    child: &Child,
    streams: &mut Streams,
    stopwatch: &mut Stopwatch,
    reader: &mut Option<OnOutput>,
) -> io::Result<Option<End>> {
    let end_signal = child.end_signal();
    let (mut moved_this_tick, mut small_reads, mut limits) = (0, 0, job.limits);
    loop {
        // Asked first, so that the reads below see all that an ended child wrote.
        let ended = child.has_ended();
        let moved = streams.exchange()?;
        match reader.as_mut().map_or(Flow::Wait, |read| read(&mut streams.output)) {
            Flow::Wait => {}
            Flow::Progress => stopwatch.restart(),
            Flow::Allow(time) => limits.time = time,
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
        if stopwatch.is_due(&limits) {
            let held_up = std::mem::take(&mut moved_this_tick) >= PIPEFUL / 4;
            if let Some(end) = stopwatch.tick(&limits, held_up) {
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
            streams.wait(end_signal.as_ref(), tick(&limits));
        }
    }
}
