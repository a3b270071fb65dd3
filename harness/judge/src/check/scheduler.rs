//! Which answer meets which inputs next. It has no threads, clock or files, and its results do not
//! depend on the order in which tasks finish.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::time::Duration;

use crate::inputs::Chunk;
use crate::verdict::FailureAt;

/// Long enough to dwarf the start of a process, short enough for budgets and Ctrl-C.
const CHUNK_TIME: Duration = Duration::from_millis(150);
/// How many times longer a chunk may take while there is budget to spare. Every answer gets the
/// chunks that suit the slowest, and starts a process for each.
const UNHURRIED: u32 = 4;
const MOST_GROWTH: f64 = 16.0;

/// How far one answer has come.
#[derive(Default)]
pub struct AnswerProgress {
    /// Every input before this position has passed.
    pub passed: u64,
    /// The earliest failure seen, at its position.
    pub failure: Option<FailureAt>,
    /// What is left of its budget; `None` for no limit.
    pub budget: Option<Duration>,
    /// How many more times each chunk is run, in processes that each take as long to start.
    pub repeats: u32,
    /// Passed stretches that do not yet touch `passed`, from start to end.
    ahead: BTreeMap<u64, u64>,
    /// Where the claimed chunks ended when its budget ran out. It finishes those, to leave no gap.
    stop: Option<u64>,
    /// The number of inputs that it would like at a time.
    appetite: u64,
}

/// One answer on some inputs of a chunk `C`.
pub struct Task<C> {
    pub answer: usize,
    pub positions: Range<u64>,
    pub chunk: C,
    /// The time that the chunk's expected outputs took.
    preparation: Duration,
}

pub enum NextStep<C> {
    /// Read these inputs, or the first of them; then [`Scheduler::claim`] and [`Scheduler::offer`].
    Read(Range<u64>),
    /// Run it, then [`Scheduler::finish`].
    Run(Task<C>),
    /// Another worker is about to offer a chunk.
    Wait,
    Done,
}

pub struct Scheduler<C> {
    pub answers: Vec<AnswerProgress>,
    /// The inputs that no worker has read yet.
    unread: Range<u64>,
    jobs: usize,
    tasks: VecDeque<Task<C>>,
    /// How many chunks are claimed but not yet offered.
    claimed: usize,
    /// The number of inputs that can be prepared at a time.
    supply: u64,
}

impl AnswerProgress {
    pub fn new(passed: u64, budget: Option<Duration>) -> Self {
        Self {
            passed,
            budget,
            stop: (budget == Some(Duration::ZERO)).then_some(0),
            ..Self::default()
        }
    }

    /// Gives it a new budget, for a new scheduler.
    pub fn renew(&mut self, budget: Duration) {
        let (failure, repeats) = (self.failure.take(), self.repeats);
        *self = Self { failure, repeats, ..Self::new(self.passed, Some(budget)) };
    }

    fn has_failed_before(&self, position: u64) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.index as u64 <= position)
    }

    fn wants(&self, positions: &Range<u64>) -> bool {
        self.passed < positions.end
            && !self.has_failed_before(positions.start)
            && self.stop.is_none_or(|stop| positions.start < stop)
    }
}

impl<C: Clone> Scheduler<C> {
    /// Takes the answers up to `end`, or until each has failed or spent its budget.
    pub fn new(answers: Vec<AnswerProgress>, end: u64, jobs: usize) -> Self {
        Self { answers, unread: 0..end, jobs, tasks: VecDeque::new(), claimed: 0, supply: 1 }
    }

    /// The position before which no answer has work left, if any has some.
    pub fn behind(&self) -> Option<u64> {
        self.answers.iter().filter(|it| it.wants(&self.unread)).map(|it| it.passed).min()
    }

    pub fn next(&mut self) -> NextStep<C> {
        while let Some(task) = self.tasks.pop_front() {
            if !self.answers[task.answer].has_failed_before(task.positions.start) {
                return NextStep::Run(task);
            }
        }
        let start = self.behind().map(|behind| behind.max(self.unread.start));
        let Some(start) = start.filter(|&start| start < self.unread.end) else {
            return if self.claimed > 0 { NextStep::Wait } else { NextStep::Done };
        };
        let hungry = self.answers.iter().filter(|it| it.wants(&(start..start + 1)));
        let size = hungry.map(|it| it.appetite).fold(self.supply, u64::min);
        // Near the end the chunks shrink, so that the workers finish together.
        let left = self.unread.end - start;
        let fair_share = (left / (2 * self.jobs as u64)).max(size / 8);
        NextStep::Read(start..start + size.min(fair_share).clamp(1, left))
    }

    /// The inputs before `end` have been read.
    pub fn claim(&mut self, end: u64) {
        (self.unread.start, self.claimed) = (end, self.claimed + 1);
    }

    /// A claimed chunk has its expected outputs, and holds `bytes` with them.
    pub fn offer(&mut self, chunk: C, positions: Range<u64>, bytes: usize, preparation: Duration) {
        let by_size = Chunk::BYTES as f64 / bytes as f64;
        self.supply = scaled(&positions, CHUNK_TIME.div_duration_f64(preparation).min(by_size));
        self.claimed -= 1;
        for (answer, progress) in self.answers.iter().enumerate() {
            if progress.wants(&positions) {
                // A resumed answer may have passed the chunk's first inputs already.
                let positions = positions.start.max(progress.passed)..positions.end;
                self.tasks.push_back(Task { answer, positions, chunk: chunk.clone(), preparation });
            }
        }
    }

    /// `found` counts from the task's first input.
    pub fn finish(&mut self, task: Task<C>, found: Option<FailureAt>, time: Duration) {
        let (answer, start) = (&mut self.answers[task.answer], task.positions.start);
        let cost = (task.preparation + time) / self.jobs as u32;
        answer.budget = answer.budget.map(|budget| budget.saturating_sub(cost));
        if answer.budget == Some(Duration::ZERO) {
            answer.stop.get_or_insert(self.unread.start);
        }
        let more_time = CHUNK_TIME * (answer.repeats + UNHURRIED - 1);
        let more_time = more_time.min(answer.budget.unwrap_or(Duration::MAX));
        answer.appetite = scaled(&task.positions, (CHUNK_TIME + more_time).div_duration_f64(time));
        let end = found.as_ref().map_or(task.positions.end, |found| start + found.index as u64);
        answer.ahead.insert(start, end);
        while let Some(end) = answer.ahead.remove(&answer.passed) {
            answer.passed = end;
        }
        if let Some(found) = found.filter(|_| !answer.has_failed_before(end)) {
            answer.failure = Some(FailureAt { index: end as usize, ..found });
        }
    }
}

fn scaled(positions: &Range<u64>, factor: f64) -> u64 {
    ((positions.end - positions.start) as f64 * factor.min(MOST_GROWTH)).round() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::{Failure, Verdict};

    const TIME_PER_INPUT: Duration = Duration::from_millis(1);

    /// Runs a scheduler to its end with workers that finish in a random order. Returns the
    /// progress, and for each answer how often each input was handed out.
    fn simulate(
        answers: Vec<AnswerProgress>,
        fails: impl Fn(usize, u64) -> bool,
        seed: u64,
    ) -> (Vec<AnswerProgress>, Vec<Vec<u8>>) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (jobs, mut handed_out) = (rng.usize(1..6), vec![vec![0; 1000]; answers.len()]);
        let (mut scheduler, mut busy) = (Scheduler::new(answers, 1000, jobs), Vec::new());
        loop {
            match if busy.len() < jobs { scheduler.next() } else { NextStep::Wait } {
                NextStep::Read(wanted) => {
                    let read = wanted.start..rng.u64(wanted.start + 1..=wanted.end);
                    scheduler.claim(read.end);
                    busy.push(NextStep::Read(read));
                }
                NextStep::Run(task) => busy.push(NextStep::Run(task)),
                NextStep::Done if busy.is_empty() => return (scheduler.answers, handed_out),
                NextStep::Wait | NextStep::Done => {
                    match busy.swap_remove(rng.usize(..busy.len())) {
                        NextStep::Read(read) => scheduler.offer((), read, 1, Duration::ZERO),
                        NextStep::Run(task) => {
                            let mut inputs = task.positions.clone();
                            inputs.clone().for_each(|at| handed_out[task.answer][at as usize] += 1);
                            let time = TIME_PER_INPUT * inputs.clone().count() as u32;
                            let failure = Failure::new(Verdict::Crash, String::new());
                            let index = inputs.position(|at| fails(task.answer, at));
                            scheduler.finish(
                                task,
                                index.map(|index| FailureAt { index, failure }),
                                time,
                            );
                        }
                        _ => unreachable!(),
                    }
                }
            }
        }
    }

    #[test]
    fn the_earliest_failure_is_found_whatever_the_order_of_work() {
        for seed in 0..100 {
            let answers = vec![AnswerProgress::default(), AnswerProgress::default()];
            let (answers, handed_out) = simulate(answers, |it, at| it == 1 && at % 97 == 40, seed);
            assert_eq!((answers[0].passed, &handed_out[0]), (1000, &vec![1; 1000]));
            assert_eq!((answers[1].passed, answers[1].failure.as_ref().unwrap().index), (40, 40));
        }
    }

    #[test]
    fn a_resumed_answer_meets_each_remaining_input_once() {
        for seed in 0..100 {
            let starts = [300, 777, 1000];
            let answers = starts.map(|passed| AnswerProgress::new(passed, None)).into();
            let (answers, handed_out) = simulate(answers, |_, _| false, seed);
            for ((start, answer), counts) in starts.into_iter().zip(answers).zip(handed_out) {
                assert_eq!(answer.passed, 1000);
                assert!((0..).zip(counts).all(|(at, count)| count == u8::from(at >= start)));
            }
        }
    }

    #[test]
    fn a_budget_stops_only_its_own_answer_and_after_some_progress() {
        for seed in 0..100 {
            let budgets = [Some(Duration::from_nanos(1)), None];
            let answers = budgets.map(|budget| AnswerProgress::new(0, budget)).into();
            let (answers, _) = simulate(answers, |_, _| false, seed);
            assert!((1..100).contains(&answers[0].passed));
            assert_eq!(answers[1].passed, 1000);
        }
    }
}
