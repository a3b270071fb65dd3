//! The threads and the clock that carry out a [`Scheduler`]'s steps.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::scheduler::{AnswerProgress, NextStep, Scheduler};
use crate::pool;
use crate::tools::Tools;
use crate::verdict::FailureAt;

const SAVE_EVERY: Duration = Duration::from_millis(500);

/// Inputs in a fixed order, and answers to try on them.
pub trait Workload: Sync {
    type Chunk: Send + Sync;
    /// What the progress bar calls it.
    const NAME: &str;

    /// The inputs at `positions` or the first of them, and where they end. Reads go forward.
    fn read(&self, positions: Range<u64>) -> Result<(Self::Chunk, u64)>;

    /// Does the slow work that all answers share, and gives the chunk's size in bytes.
    fn prepare(&self, _: &mut Self::Chunk) -> Result<usize> {
        Ok(0)
    }

    /// One answer's first failure, counted from the first of `positions`.
    fn run(
        &self,
        answer: usize,
        _: &Self::Chunk,
        positions: Range<u64>,
    ) -> Result<Option<FailureAt>>;

    /// Called now and then, and at any end, for an answer that has run since it was last saved.
    fn save(&self, answer: usize, progress: &AnswerProgress);
}

struct Shared<C> {
    scheduler: Scheduler<Arc<C>>,
    unsaved: BTreeSet<usize>,
    saved_at: Instant,
    error: Option<anyhow::Error>,
}

impl<C> Shared<C> {
    fn save(&mut self, workload: &impl Workload) {
        for answer in std::mem::take(&mut self.unsaved) {
            workload.save(answer, &self.scheduler.answers[answer]);
        }
        self.saved_at = Instant::now();
    }
}

/// Takes the answers up to `end` on all jobs.
pub fn work_through<W: Workload>(
    tools: &Tools,
    workload: &W,
    answers: Vec<AnswerProgress>,
    end: u64,
) -> Result<Vec<AnswerProgress>> {
    let scheduler = Scheduler::new(answers, end, tools.jobs);
    if scheduler.behind().is_none() {
        return Ok(scheduler.answers);
    }
    let (unsaved, saved_at) = (BTreeSet::new(), Instant::now());
    let shared = Mutex::new(Shared { scheduler, unsaved, saved_at, error: None });
    let (lock, offered) = (|| shared.lock().unwrap(), Condvar::new());
    let work = || loop {
        let mut state = lock();
        if state.saved_at.elapsed() > SAVE_EVERY {
            state.save(workload);
        }
        match if state.error.is_some() { NextStep::Done } else { state.scheduler.next() } {
            NextStep::Read(wanted) => {
                let behind = state.scheduler.behind().unwrap_or(end);
                tools.progress(W::NAME, behind, (end < u64::MAX).then_some(end));
                let (mut chunk, read) = workload.read(wanted.clone())?;
                state.scheduler.claim(read);
                drop(state);
                let started = Instant::now();
                let bytes = workload.prepare(&mut chunk)?;
                let time = started.elapsed();
                lock().scheduler.offer(chunk.into(), wanted.start..read, bytes, time);
                offered.notify_all();
            }
            NextStep::Run(task) => {
                drop(state);
                let started = Instant::now();
                let found = workload.run(task.answer, &task.chunk, task.positions.clone())?;
                let time = started.elapsed();
                let mut state = lock();
                state.unsaved.insert(task.answer);
                state.scheduler.finish(task, found, time);
            }
            NextStep::Wait => drop(offered.wait(state)),
            NextStep::Done => return anyhow::Ok(()),
        }
    };
    pool::run(tools.jobs, &|| {
        if let Err(error) = work() {
            lock().error.get_or_insert(error);
            offered.notify_all();
        }
    });
    let mut state = shared.into_inner().unwrap();
    state.save(workload);
    state.error.map_or(Ok(state.scheduler.answers), Err)
}
