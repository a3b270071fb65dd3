//! The stored cases, each in a fresh process, the cheap ones first. Results are cached case by case.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::answer::BuiltAnswer;
use super::chance::spare_time;
use super::confirm::{CaseOrigin, Confirmer};
use super::headroom::TimeUsed;
use super::oracle::Oracle;
use super::scheduler::AnswerProgress;
use super::workers::{Workload, work_through};
use crate::cache::Key;
use crate::case::Case;
use crate::report::SolutionReport;
use crate::tools::Tools;
use crate::verdict::{Failure, FailureAt};
use crate::workspace::StoredCase;

/// What is known of one answer, by the digests of cases.
#[derive(Default, Serialize, Deserialize)]
struct CaseResults {
    passed: HashMap<u64, TimeUsed>,
    failed: HashMap<u64, Failure>,
}

pub struct Stored<'a> {
    tools: &'a Tools,
    oracle: &'a Oracle<'a>,
    answers: &'a [BuiltAnswer<'a>],
    /// In the order in which they run.
    cases: Vec<&'a StoredCase>,
    /// The digest of each, for a program and for a function.
    digests: [Vec<u64>; 2],
    results: Vec<Mutex<CaseResults>>,
}

impl<'a> Stored<'a> {
    pub fn new(tools: &'a Tools, oracle: &'a Oracle<'a>, answers: &'a [BuiltAnswer<'a>]) -> Self {
        let mut cases = Vec::from_iter(&oracle.puzzle.cases);
        cases.sort_by_key(|case| case.size_class());
        let plain = Vec::from_iter(cases.iter().map(|case| case.digest()));
        // A function's pass says more once its partner expects something else.
        let partnered = cases.iter().zip(&plain).map(|(case, digest)| {
            digest ^ u64::from(oracle.partner.is_some_and(|it| it.expected != case.output))
        });
        let digests = [plain.clone(), partnered.collect()];
        let recall = |answer: &BuiltAnswer| {
            let mut known: CaseResults = tools.cache.get(key(answer)).unwrap_or_default();
            if tools.rerun {
                known.passed.clear();
                // A gambler's next run may be lucky.
                known.failed.retain(|_, failure| {
                    answer.chance.source.is_some() || failure.other_output.is_some()
                });
            }
            known.into()
        };
        Self {
            tools,
            oracle,
            answers,
            cases,
            digests,
            results: answers.iter().map(recall).collect(),
        }
    }

    fn digests(&self, answer: usize) -> &[u64] {
        &self.digests[usize::from(self.answers[answer].solution.form.function.is_some())]
    }

    /// Builds side by side all that the cases will need. Errors resurface where it is used.
    pub fn build(&self) {
        let unjudged =
            (0..self.answers.len()).filter(|&answer| self.first_to_run(answer).is_some());
        let mut builds: Vec<_> = unjudged.map(|answer| Some(&self.answers[answer])).collect();
        if !builds.is_empty() {
            builds.extend(self.oracle.reference.iter().map(Some).chain([None]));
        }
        self.tools.each("building", &builds, |answer| match answer {
            Some(answer) => drop(answer.program()),
            None => drop(self.oracle.judge.as_ref().map(|judge| judge.program())),
        });
    }

    /// A report for each answer.
    pub fn run(&self) -> Result<Vec<SolutionReport>> {
        let (mut progress, mut unbuilt) = (Vec::new(), Vec::new());
        for (index, answer) in self.answers.iter().enumerate() {
            let first = self.first_to_run(index);
            let failure = if first.is_some() { answer.program()?.err() } else { None };
            let first = first.filter(|_| failure.is_none()).unwrap_or(self.cases.len());
            progress.push(AnswerProgress::new(first as u64, None));
            unbuilt.push(failure);
        }
        // No long run starts before the short ones have had their chance to fail.
        let hurried = self.cases.partition_point(|case| case.timeout.is_some());
        for end in [hurried, self.cases.len()] {
            progress = work_through(self.tools, self, progress, end as u64)?;
        }
        let ends = progress.into_iter().zip(unbuilt).enumerate();
        Ok(ends.map(|(answer, (end, unbuilt))| self.report(answer, end.failure, unbuilt)).collect())
    }

    /// The first case that is not known to pass, unless it is known to fail.
    fn first_to_run(&self, answer: usize) -> Option<usize> {
        let (results, digests) = (self.results[answer].lock().unwrap(), self.digests(answer));
        let first = digests.iter().position(|it| !results.passed.contains_key(it))?;
        // The reference has been validated, and so has passed already.
        let is_known =
            self.answers[answer].is_reference || results.failed.contains_key(&digests[first]);
        (!is_known).then_some(first)
    }

    fn report(
        &self,
        answer: usize,
        found: Option<FailureAt>,
        unbuilt: Option<Failure>,
    ) -> SolutionReport {
        let mut report = SolutionReport::new(&self.answers[answer].solution);
        if let Some(failure) = unbuilt {
            report.fail(failure);
            return report;
        }
        let CaseResults { passed, failed } = &*self.results[answer].lock().unwrap();
        let known = self.digests(answer).iter().enumerate().find_map(|(index, digest)| {
            Some(FailureAt { index, failure: failed.get(digest)?.clone() })
        });
        if let Some(FailureAt { index, mut failure }) = found.or(known) {
            failure.case = Some(self.cases[index].name.clone());
            let (output, puzzle) = (failure.output.as_bytes(), self.oracle.puzzle);
            failure.argument = puzzle.argument_at_fault(
                self.cases[index],
                output,
                output.len() >= Failure::LONGEST_TEXT,
            );
            report.stored = index as u64 + 1;
            report.fail(failure);
            return report;
        }
        report.stored = self.cases.len() as u64;
        report.complete = self.oracle.puzzle.has_no_input() && !self.oracle.puzzle.is_endless();
        report.notes.extend(self.answers[answer].chance.note());
        let cases = self.cases.iter().zip(self.digests(answer));
        let used = cases.filter_map(|(case, digest)| Some((*passed.get(digest)?, case.as_case())));
        report.notes.extend(TimeUsed::note(used, &self.oracle.puzzle.config));
        report
    }
}

impl Workload for Stored<'_> {
    type Chunk = ();
    const NAME: &'static str = "stored cases";

    fn read(&self, positions: Range<u64>) -> Result<((), u64)> {
        Ok(((), positions.end))
    }

    fn run(&self, answer: usize, _: &(), positions: Range<u64>) -> Result<Option<FailureAt>> {
        let positions = positions.start as usize..positions.end as usize;
        let (chunk, digests) = (&self.cases[positions.clone()], &self.digests(answer)[positions]);
        let results = || self.results[answer].lock().unwrap();
        let (mut unknown, mut known_failure) = (Vec::new(), None);
        for (index, digest) in digests.iter().enumerate() {
            let results = results();
            if let Some(failure) = results.failed.get(digest).cloned() {
                known_failure = Some(FailureAt { index, failure });
                break;
            }
            unknown.extend((!results.passed.contains_key(digest)).then_some(index));
        }
        let cases: Vec<Case> = unknown.iter().map(|&index| chunk[index].as_case()).collect();
        let (built, config) = (&self.answers[answer], &self.oracle.puzzle.config);
        let (tester, mut used) =
            (self.oracle.tester_of(built)?, vec![TimeUsed::default(); cases.len()]);
        let spare_time = spare_time(self.cases.len() as u64);
        let confirmer =
            Confirmer { tester, chance: built.chance, origin: CaseOrigin::Stored, spare_time };
        let found = confirmer.first_failure(&cases, &mut |index, run| {
            used[index] = TimeUsed::by(run, cases[index], config);
        })?;
        let passed = found.as_ref().map_or(cases.len(), |found| found.index);
        results().passed.extend(unknown[..passed].iter().map(|&index| digests[index]).zip(used));
        let Some(FailureAt { index, mut failure }) = found else { return Ok(known_failure) };
        // A stored input can be found by its name, so a long one need not be carried whole.
        failure.input.truncate(failure.input.floor_char_boundary(Failure::LONGEST_TEXT));
        if !failure.is_transient {
            results().failed.insert(digests[unknown[index]], failure.clone());
        }
        Ok(Some(FailureAt { index: unknown[index], failure }))
    }

    fn save(&self, answer: usize, _: &AnswerProgress) {
        self.tools.cache.put(key(&self.answers[answer]), &*self.results[answer].lock().unwrap());
    }
}

fn key(answer: &BuiltAnswer) -> Key {
    Key::of(("stored", answer.key))
}
