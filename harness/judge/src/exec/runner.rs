//! The one loop that runs inputs, in a batch where it can and in fresh processes where it must.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use anyhow::Result;
use golf_compare::Prefix;

use super::batch::{self, Batching};
use super::env::ExecEnv;
use super::requests::Requests;
use crate::build::Program;
use crate::case::{Cost, Input, RETURNED, Run};
use crate::process::{Cancel, End, Flow, Limits, OnOutput, Outcome};
use crate::workspace::{Config, Form};

/// code.golf sets no limit, and golfers size their arrays carelessly.
const UNTOUCHED_IN_A_HOLE: u64 = 60 * bytesize::GIB;
/// An endless output must go on past its prefix for one of these.
const BEYOND_BYTES: usize = 64 << 10;
const BEYOND_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// A process for each input. This is the truth that all else is held to.
    Fresh,
    /// The batch runtime for as long as it serves the program well.
    Batch,
}

/// Something that runs one program. Unit tests have a fake.
pub trait Exec {
    /// Gives each request's run to `wants_more`, in order and for as long as it agrees. Returns
    /// the processor time of them all.
    fn run(
        &self,
        requests: &Requests,
        mode: Mode,
        wants_more: &mut dyn FnMut(usize, &Run) -> bool,
    ) -> Result<Duration>;

    /// Whether [`Mode::Batch`] would use a batch now.
    fn batches(&self) -> bool;

    /// Ends batching for good, since it got `input` wrong.
    fn distrust_batch(&self, input: Input);
}

/// One program, and how it is to be run.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub env: &'a ExecEnv,
    pub cancel: &'a Cancel,
    pub program: &'a Program,
    pub form: &'a Form,
    pub config: &'a Config,
    /// `None` for fresh processes alone.
    pub batching: Option<&'a Batching>,
    /// A shorter time limit, for a program that is only worth keeping if it is quick. A batch
    /// that passes it is believed.
    pub time_cap: Option<Duration>,
}

impl Runner<'_> {
    /// One input, one call and one process.
    pub fn once(&self, input: Input) -> Result<Run<'static>> {
        self.fresh(&Requests::of(self.form, [input]), 0)
    }

    fn fresh(&self, requests: &Requests, index: usize) -> Result<Run<'static>> {
        match requests.cutoff(index).prefix {
            Some(prefix) => self.endless(requests, index, prefix),
            None if self.has_driver() => {
                self.watched(requests, index, Some(&mut self.watch_calls()))
            }
            None => self.watched(requests, index, None),
        }
    }

    /// A run that is stopped after its `prefix`, and is [`End::Stopped`] if it would have gone on.
    /// It may then end abnormally, as most sequences outgrow their integers.
    fn endless(
        &self,
        requests: &Requests,
        index: usize,
        mut prefix: Prefix,
    ) -> Result<Run<'static>> {
        let (bytes, time) = match (requests.cutoff(index).must_go_on, self.time_cap) {
            (false, _) => (0, Duration::ZERO),
            (true, Some(_)) => (BEYOND_BYTES / 256, BEYOND_TIME / 10),
            (true, None) => (BEYOND_BYTES, BEYOND_TIME),
        };
        let mut end = None;
        let watch = &mut |stdout: &mut Vec<u8>| {
            let is_new = end.is_none();
            end = prefix.end_in(stdout);
            match end {
                None => Flow::Wait,
                Some(end) if stdout.len() - end >= bytes => Flow::Stop,
                Some(_) if is_new => Flow::Progress,
                Some(_) => Flow::Allow(time),
            }
        };
        let mut run = self.watched(requests, index, Some(watch))?;
        if let Some(end) = end {
            let beyond = run.stdout.to_mut().split_off(end);
            let has_more = beyond.iter().any(u8::is_ascii_alphanumeric);
            if run.end == End::Timeout || has_more && !run.end.is_success() {
                run.end = End::Stopped;
            }
        }
        Ok(run)
    }

    /// One request in a fresh process, whose output `reader` sees as it comes.
    pub fn watched(
        &self,
        requests: &Requests,
        index: usize,
        reader: Option<OnOutput>,
    ) -> Result<Run<'static>> {
        let (path, stdin) = (&self.program.path, requests.stdin(index));
        let mut limits = self.limits();
        let time = self.config.time_limit(requests.cutoff(index).timeout).time;
        limits.time = time.min(self.time_cap.unwrap_or(time));
        let Outcome { end, stdout, stderr, elapsed, cpu, charged } =
            self.env.with_job(path, stdin, limits, self.cancel, |mut job| {
                job.args.extend(requests.args(index).map(|arg| OsStr::from_bytes(arg).into()));
                job.supervise(reader)
            })?;
        let (stdout, stderr, cost) = (stdout.into(), stderr.into(), Cost { elapsed, cpu, charged });
        Ok(Run { end, stdout, stderr, cost, has_driver: self.has_driver(), batched: false })
    }

    /// Starts the time limit again whenever a function returns.
    fn watch_calls(&self) -> impl FnMut(&mut Vec<u8>) -> Flow {
        let (mut searched, mut marks_left) = (0, 2 * self.form.calls());
        move |stdout| {
            let marks = memchr::memmem::find_iter(&stdout[searched..], RETURNED);
            let marks = marks.take(marks_left).count();
            (searched, marks_left) =
                (stdout.len().saturating_sub(RETURNED.len() - 1), marks_left - marks);
            if marks > 0 { Flow::Progress } else { Flow::Wait }
        }
    }

    fn batched<'r>(&self, stdout: &'r [u8], end: End) -> Run<'r> {
        let (stdout, stderr, cost) = (stdout.into(), Default::default(), Cost::default());
        Run { end, stdout, stderr, cost, has_driver: self.has_driver(), batched: true }
    }

    fn has_driver(&self) -> bool {
        self.form.function.is_some()
    }

    fn limits(&self) -> Limits {
        let Config { timeout, memory, stack, output, .. } = *self.config;
        // The limit is for one call, and a driver makes several.
        let marks = if self.has_driver() { 2 * RETURNED.len() as u64 } else { 0 };
        let output = (output + marks) * self.form.calls() as u64;
        let untouched = if self.config.hole { UNTOUCHED_IN_A_HOLE } else { 0 };
        Limits { time: timeout, memory, untouched, stack, output, stderr_kept: 4096 }
    }
}

impl Exec for Runner<'_> {
    fn run(
        &self,
        requests: &Requests,
        mode: Mode,
        wants_more: &mut dyn FnMut(usize, &Run) -> bool,
    ) -> Result<Duration> {
        let (mut next, mut cpu, mut is_wanted) = (0, Duration::ZERO, true);
        let may_batch = mode == Mode::Batch && requests.can_be_batched();
        while is_wanted && next < requests.len() {
            let mut hung = None;
            if let (Some(runtime), Some(batching)) = (&self.env.runtime, self.batching)
                && may_batch
                && batching.is_worthwhile()
            {
                let (first, cap) = (next, self.time_cap.unwrap_or(Duration::MAX));
                let (path, stdin) = (&self.program.path, requests.encoded_from(first));
                let batch = self.env.with_job(path, stdin, self.limits(), self.cancel, |job| {
                    batch::run(job, runtime, cap, |stdout, end| {
                        if next == requests.len() {
                            return false;
                        }
                        is_wanted = wants_more(next, &self.batched(stdout, end));
                        next += 1;
                        is_wanted
                    })
                })?;
                cpu += batch.cpu;
                let is_deferred = is_wanted && next < requests.len();
                let deferred = is_deferred.then_some(batch.reason);
                log::debug!("batch: served {}, deferred {deferred:?}", next - first);
                batching.count(next - first, deferred);
                if !is_deferred {
                    break;
                }
                let is_believed = self.time_cap.is_some() && batch.end == End::Timeout;
                hung = is_believed.then(|| self.batched(b"", batch.end));
            }
            let run = hung.map_or_else(|| self.fresh(requests, next), Ok)?;
            cpu += run.cost.cpu;
            is_wanted = wants_more(next, &run);
            next += 1;
        }
        Ok(cpu)
    }

    fn batches(&self) -> bool {
        self.env.can_batch() && self.batching.is_some_and(Batching::is_worthwhile)
    }

    fn distrust_batch(&self, input: Input) {
        self.batching.inspect(|batching| batching.disagree(input.text));
    }
}
