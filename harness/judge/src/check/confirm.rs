//! How far a run is believed. The batch searches and the plain binary decides; an answer that can
//! draw on chance is run again and again; and no wrong output is forgiven unless the batch caused it.

use std::time::Duration;

use anyhow::Result;

use super::chance::{Chance, MOST_RUNS, RUNS};
use super::tester::{FailedRun, Tester};
use crate::case::{Case, Input, Run};
use crate::exec::Mode;
use crate::verdict::{Failure, FailureAt, Verdict};

/// Whether the input at `position` is run both ways even though the batch passed it.
pub fn is_audited(position: u64) -> bool {
    (position + 1).is_power_of_two() && (position + 1).trailing_zeros().is_multiple_of(2)
        || position.is_multiple_of(65_536)
}

/// Where some cases come from.
#[derive(Clone, Copy)]
pub enum CaseOrigin<'a> {
    Stored,
    Generated {
        /// The first one's position in its stream.
        start: u64,
        /// The right output, from a fresh process of the reference.
        truth: &'a dyn Fn(Input) -> Result<Vec<u8>>,
    },
}

pub struct Confirmer<'a> {
    pub tester: Tester<'a>,
    pub chance: Chance,
    pub origin: CaseOrigin<'a>,
    /// For each case, if the answer can draw on chance and the puzzle sets no number of runs.
    pub spare_time: Duration,
}

impl Confirmer<'_> {
    /// The earliest case on which the answer is really wrong. `watch` sees the first run of each.
    pub fn first_failure(
        &self,
        mut cases: &[Case],
        watch: &mut dyn FnMut(usize, &Run),
    ) -> Result<Option<FailureAt>> {
        let modes: &[Mode] = match self.origin {
            CaseOrigin::Generated { .. } => &[Mode::Batch],
            CaseOrigin::Stored if self.chance.reads_clock => &[Mode::Fresh, Mode::Batch],
            CaseOrigin::Stored => &[Mode::Fresh],
        };
        let mut earliest = None;
        // Each round is in new processes, with new seeds and addresses.
        for (round, &mode) in modes.repeat(self.chance.runs()).iter().enumerate() {
            let found = match round {
                0 => self.round(cases, mode, true, watch)?,
                _ => self.round(cases, mode, false, &mut |_, _| {})?,
            };
            if let Some(found) = found {
                cases = &cases[..found.index];
                earliest = Some(found);
            }
        }
        earliest.map_or_else(|| self.further_runs(cases), |found| Ok(Some(found)))
    }

    /// Runs a gambler on for as long as that is cheap.
    fn further_runs(&self, cases: &[Case]) -> Result<Option<FailureAt>> {
        let is_open =
            self.chance.source.is_some() && self.chance.repeats.is_none() && !cases.is_empty();
        let in_batch = self.chance.varies_in_a_batch && self.tester.exec.batches();
        let is_stored = matches!(self.origin, CaseOrigin::Stored);
        let mode = if is_stored && !in_batch { Mode::Fresh } else { Mode::Batch };
        let (mut left, mut runs) = (self.spare_time * cases.len() as u32, RUNS);
        let mut times = 1;
        while is_open && runs < MOST_RUNS && !left.is_zero() {
            let repeated = cases.repeat(times);
            let outcome = self.tester.test(&repeated, mode)?;
            if let Some(found) = outcome.first {
                let index = found.index % cases.len();
                let failure = self.confirm(&repeated[..=found.index], found)?;
                return Ok(failure.map(|failure| FailureAt { index, failure }));
            }
            (left, runs) = (left.saturating_sub(outcome.cpu), runs + times);
            if in_batch && left > 2 * outcome.cpu {
                times = (2 * times).min(MOST_RUNS.saturating_sub(runs));
            }
        }
        Ok(None)
    }

    fn round(
        &self,
        cases: &[Case],
        mode: Mode,
        audits: bool,
        watch: &mut dyn FnMut(usize, &Run),
    ) -> Result<Option<FailureAt>> {
        let (exec, mut first) = (&self.tester.exec, 0);
        while first < cases.len() {
            let audits = audits && mode == Mode::Batch && exec.batches();
            let found = self.tester.test_watching(&cases[first..], mode, watch)?.first;
            let end = found.as_ref().map_or(cases.len(), |found| first + found.index);
            if let (true, CaseOrigin::Generated { start, .. }) = (audits, self.origin) {
                for index in (first..end).filter(|&index| is_audited(start + index as u64)) {
                    if let Some(failure) = self.replay(cases[index])? {
                        let failure = self.with_other_output(cases[index], failure, false)?;
                        if failure.other_output.is_none() {
                            exec.distrust_batch(cases[index].input);
                        }
                        return Ok(Some(FailureAt { index, failure }));
                    }
                }
            }
            let Some(found) = found else { break };
            if let Some(failure) = self.confirm(&cases[first..=end], found)? {
                return Ok(Some(FailureAt { index: end, failure }));
            }
            first = end + 1;
        }
        Ok(None)
    }

    /// Whether the failure on the last of `cases` stands.
    fn confirm(&self, cases: &[Case], found: FailedRun) -> Result<Option<Failure>> {
        let (case, FailedRun { index, failure, batched }) = (cases[found.index], found);
        if !batched {
            let failure = self.against_truth(case, failure)?;
            return failure.map(|it| self.with_other_output(case, it, false)).transpose();
        }
        for attempt in 0..RUNS {
            if let Some(failure) = self.replay(case)? {
                return self.with_other_output(case, failure, attempt > 0).map(Some);
            }
        }
        // Fresh processes pass it. The batch is to blame only if it does the same every time.
        for _ in 0..RUNS {
            let mut reached = false;
            let watch = &mut |at, run: &Run| reached |= at == index && run.batched;
            if self.tester.test_watching(cases, Mode::Batch, watch)?.first.is_none() && reached {
                return self.with_other_output(case, failure, true).map(Some);
            }
        }
        self.tester.exec.distrust_batch(case.input);
        Ok(None)
    }

    fn replay(&self, case: Case) -> Result<Option<Failure>> {
        self.fresh(case)?.map_or(Ok(None), |failure| self.against_truth(case, failure))
    }

    /// A generated case's expected output came from a batch too, so it is not yet the truth.
    fn against_truth(&self, case: Case, failure: Failure) -> Result<Option<Failure>> {
        let CaseOrigin::Generated { truth, .. } = self.origin else { return Ok(Some(failure)) };
        let expected = &truth(case.input)?;
        // With several right outputs the reference may give another, and a new run may be lucky.
        if self.tester.is_right(case, expected)? {
            return Ok(Some(failure));
        }
        self.fresh(Case { expected, ..case })
    }

    fn fresh(&self, case: Case) -> Result<Option<Failure>> {
        Ok(self.tester.test(&[case], Mode::Fresh)?.first.map(|found| found.failure))
    }

    /// Looks for a run that prints something else, if there may be one.
    fn with_other_output(&self, case: Case, mut failure: Failure, varies: bool) -> Result<Failure> {
        let has_ended = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crash);
        for _ in 0..if has_ended && (varies || self.chance.source.is_some()) { RUNS } else { 0 } {
            let mut output = String::new();
            let keep = &mut |_, run: &Run| {
                output = Failure::excerpt(self.tester.rule.output(run.first_call()));
            };
            let again = self.tester.test_watching(&[case], Mode::Fresh, keep)?.first;
            let output = again.map_or(output, |again| again.failure.output);
            if output != failure.output {
                failure.varies(output);
                break;
            }
        }
        Ok(failure)
    }
}
