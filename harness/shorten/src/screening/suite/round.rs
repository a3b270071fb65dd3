//! One job's candidates, through the tests: the first few in one batch, then the rest.

use std::time::Duration;

use anyhow::Result;
use golf_judge::case::Run;
use golf_judge::check::{Chance, TestOutcome};
use golf_judge::exec::{Batching, Exec, Mode, Requests};
use golf_judge::process::{End, OnOutput};
use golf_judge::tools::Tools;
use golf_judge::verdict::Decision;
use golf_judge::workspace::Solution;

use super::{
    MOMENT, SLOWDOWN, START, Screened, Shortest, Suite, TIMED_ALONE, TimedExample, Vetting, request,
};
use crate::screening::candidate_crate::CandidateCrate;
use crate::screening::example::Example;
use crate::screening::pace::Pace;

/// The first few tests catch nearly all that is wrong. One batch runs them for a whole crate.
const FRONT: usize = 3;
/// How often a candidate that can draw on chance must pass the first tests.
const LUCKY_RUNS: usize = 16;

/// What a job knows in one round.
pub(super) struct Round {
    pub vetting: Vetting,
    pub shortest: Shortest,
    /// The tests of the reserve that have just caught a candidate. Every later one meets them.
    pub catchers: Vec<usize>,
}

impl Suite<'_> {
    /// Runs a whole crate on each of the first tests, and what is left of it on them all.
    pub(super) fn screen(
        &self,
        tools: &Tools,
        built: &CandidateCrate,
        answers: &[Solution],
        round: &mut Round,
    ) -> Result<Vec<Screened>> {
        let (mut left, mut screened) = (built.members.clone(), Vec::new());
        let has_judge = self.oracle.puzzle.judge.is_some();
        left.sort_by_key(|&member| answers[member].source.bytes());
        for (at, TimedExample { example, cost, pace }) in self.tests.iter().enumerate().take(FRONT)
        {
            let (batching, mut requests) = (Batching::default(), Requests::default());
            for &member in &left {
                request(&mut requests, &built.prefix(member), self.rule(&answers[member]), example);
            }
            let mut passes = Vec::new();
            let runner = self.runner(tools, built, &batching, *cost * SLOWDOWN + MOMENT);
            match pace {
                None => {
                    _ = runner.run(&requests, Mode::Batch, &mut |index, run| {
                        passes.push(self.may_pass(&answers[left[index]], example, run));
                        true
                    })?
                }
                Some(pace) => {
                    for (index, &member) in left.iter().enumerate() {
                        let run = |reader: OnOutput| runner.watched(&requests, index, Some(reader));
                        passes.push(self.keeps_pace(
                            &answers[member],
                            example,
                            pace,
                            round,
                            run,
                        )?);
                    }
                }
            }
            let (kept, failed): (Vec<_>, Vec<_>) =
                left.into_iter().zip(passes).partition(|it| it.1);
            screened.extend(failed.into_iter().map(|(member, _)| (member, Some(at))));
            left = kept.into_iter().map(|(member, _)| member).collect();
        }
        for member in left {
            let is_done = self.tests.len() == 1 && !has_judge && !self.is_lucky(&answers[member]);
            let miss = if is_done {
                None
            } else {
                self.first_miss(tools, built, (member, &answers[member]))?
            };
            let miss = match miss {
                None => self.reserve_miss(tools, built, (member, &answers[member]), round)?,
                miss => miss,
            };
            screened.push((member, miss));
        }
        Ok(screened)
    }

    fn reserve_miss(
        &self,
        tools: &Tools,
        built: &CandidateCrate,
        (member, answer): (usize, &Solution),
        Round { vetting, shortest, catchers }: &mut Round,
    ) -> Result<Option<usize>> {
        let is_best = *vetting == Vetting::Shortest && answer.source.bytes() < shortest.vetted;
        let rest = if is_best || *vetting == Vetting::All { self.reserve.len() } else { 0 };
        let order = Vec::from_iter(catchers.iter().copied().chain(0..rest));
        let examples = Vec::from_iter(order.iter().map(|&test| &self.reserve[test].example));
        let time_cap =
            order.iter().map(|&test| self.reserve[test].cost).sum::<Duration>() * SLOWDOWN + MOMENT;
        let miss = self
            .run(tools, built, (member, answer), &examples, time_cap)?
            .first
            .map(|it| order[it.index]);
        if is_best && miss.is_none() {
            shortest.vetted = answer.source.bytes();
        }
        catchers.extend(miss.filter(|test| !catchers.contains(test)));
        Ok(miss.map(|test| self.tests.len() + test))
    }

    /// Whether a run is right, or is for the judge to decide.
    fn may_pass(&self, answer: &Solution, example: &Example, run: &Run) -> bool {
        let rule = self.rule(answer);
        match rule.decide(&vec![rule.owed(example.as_case()); rule.calls()], run) {
            Decision::Pass => true,
            Decision::Differs { .. } => self.oracle.puzzle.judge.is_some(),
            Decision::CutShort => false,
        }
    }

    /// With one slow test, only a new shortest candidate runs to its end. The others are steps on
    /// the way to one, and a glimpse of them will do.
    fn keeps_pace(
        &self,
        answer: &Solution,
        example: &Example,
        pace: &Pace,
        Round { shortest, .. }: &mut Round,
        run: impl FnOnce(OnOutput) -> Result<Run<'static>>,
    ) -> Result<bool> {
        let is_glimpse = self.tests.len() == 1 && answer.source.bytes() >= shortest.finished;
        let mut pacer = pace.follow(example.as_case().expected, is_glimpse);
        let run = run(&mut |output| pacer.read(output))?;
        let passes = run.end != End::Stopped && self.may_pass(answer, example, &run);
        if passes {
            shortest.finished = shortest.finished.min(answer.source.bytes());
        }
        Ok(passes || pacer.has_seen_enough)
    }

    pub(super) fn first_miss(
        &self,
        tools: &Tools,
        built: &CandidateCrate,
        (member, answer): (usize, &Solution),
    ) -> Result<Option<usize>> {
        let front = (0..FRONT.min(self.tests.len())).filter(|_| self.is_lucky(answer));
        let repeats = std::iter::repeat_n(front, LUCKY_RUNS).flatten();
        let order: Vec<usize> = (0..self.tests.len()).chain(repeats).collect();
        let examples: Vec<_> = order.iter().map(|&test| &self.tests[test].example).collect();
        let time_cap =
            order.iter().map(|&test| self.tests[test].cost).sum::<Duration>() * SLOWDOWN + MOMENT;
        let TestOutcome { first, cpu } =
            self.run(tools, built, (member, answer), &examples, time_cap)?;
        // Without the batch runtime, each input costs a process.
        let is_slow =
            cpu > time_cap + START * order.len().min(TIMED_ALONE + FRONT * LUCKY_RUNS) as u32;
        let costliest = (0..self.tests.len()).max_by_key(|&test| self.tests[test].cost);
        Ok(first.map(|failed| order[failed.index]).or(costliest.filter(|_| is_slow)))
    }

    /// Whether a source might pass by luck.
    fn is_lucky(&self, answer: &Solution) -> bool {
        Chance::of_answer(answer.source.text(), &answer.form).runs() > 1
    }
}
