//! The stored cases, each in a fresh process.

use std::ops::Range;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::answer::BuiltAnswer;
use super::oracle::Oracle;
use super::scheduler::AnswerProgress;
use super::workers::{Workload, work_through};
use crate::cache::Key;
use crate::exec::Mode;
use crate::report::SolutionReport;
use crate::tools::Tools;
use crate::verdict::{Failure, FailureAt};
use crate::workspace::StoredCase;

#[derive(Serialize, Deserialize)]
struct StoredResult {
    judged: u64,
    failure: Option<Failure>,
}

struct StoredCases<'a> {
    oracle: &'a Oracle<'a>,
    answers: Vec<&'a BuiltAnswer<'a>>,
}

/// Builds side by side all that the stored cases will need. Errors resurface where it is used.
pub fn build_unjudged(tools: &Tools, oracle: &Oracle, answers: &[BuiltAnswer]) {
    let cases = Key::of(&oracle.puzzle.cases);
    let is_unjudged = |it: &&BuiltAnswer| {
        !it.is_reference && tools.recall::<StoredResult>(Key::of((it.key, cases))).is_none()
    };
    let mut builds: Vec<_> = answers.iter().filter(is_unjudged).map(Some).collect();
    if !builds.is_empty() {
        builds.extend(oracle.reference.iter().map(Some).chain([None]));
    }
    tools.each("building", &builds, |answer| match answer {
        Some(answer) => drop(answer.program()),
        None => drop(oracle.judge.as_ref().map(|judge| judge.program())),
    });
}

/// A report for each answer. The reference has been validated, and so has passed already.
pub fn run_stored(
    tools: &Tools,
    oracle: &Oracle,
    answers: &[BuiltAnswer],
) -> Result<Vec<SolutionReport>> {
    let (cases, key) = (&oracle.puzzle.cases, Key::of(&oracle.puzzle.cases));
    let all_passed = || StoredResult { judged: cases.len() as u64, failure: None };
    let mut results = Vec::new();
    for answer in answers {
        results.push(match tools.recall(Key::of((answer.key, key))) {
            _ if answer.is_reference => Some(all_passed()),
            Some(result) => Some(result),
            None => answer.program()?.err().map(|it| StoredResult { judged: 0, failure: Some(it) }),
        });
    }
    let unjudged = answers.iter().zip(&results).filter(|(_, result)| result.is_none());
    let workload = StoredCases { oracle, answers: unjudged.map(|(answer, _)| answer).collect() };
    let start = workload.answers.iter().map(|_| AnswerProgress::default()).collect();
    let mut ends = work_through(tools, &workload, start, cases.len() as u64)?.into_iter();

    let report = |(answer, result): (&BuiltAnswer, Option<StoredResult>)| {
        let result = result.unwrap_or_else(|| {
            let found = ends.next().and_then(|end| end.failure);
            let result =
                found.map_or_else(all_passed, |FailureAt { index, failure }| StoredResult {
                    judged: index as u64 + 1,
                    failure: Some(in_case(failure, &cases[index])),
                });
            if !result.failure.as_ref().is_some_and(|failure| failure.is_transient) {
                tools.cache().put(Key::of((answer.key, key)), &result);
            }
            result
        });
        let mut report =
            SolutionReport { stored: result.judged, ..SolutionReport::new(answer.solution) };
        result.failure.into_iter().for_each(|failure| report.fail(failure));
        report
    };
    Ok(answers.iter().zip(results).map(report).collect())
}

impl Workload for StoredCases<'_> {
    type Chunk = ();
    const NAME: &'static str = "stored cases";

    fn read(&self, positions: Range<u64>) -> Result<((), u64)> {
        Ok(((), positions.end))
    }

    fn run(&self, answer: usize, _: &(), positions: Range<u64>) -> Result<Option<FailureAt>> {
        let cases = &self.oracle.puzzle.cases[positions.start as usize..positions.end as usize];
        let cases: Vec<_> = cases.iter().map(StoredCase::as_case).collect();
        let tested = self.oracle.tester_of(self.answers[answer])?.test(&cases, Mode::Fresh)?;
        Ok(tested.first.map(FailureAt::from))
    }
}

/// A stored input can be found by its name, so a long one need not be carried whole.
fn in_case(mut failure: Failure, case: &StoredCase) -> Failure {
    failure.input.truncate(failure.input.floor_char_boundary(Failure::LONGEST_TEXT));
    Failure { case: Some(case.name.clone()), ..failure }
}
