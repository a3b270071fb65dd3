//! The batch searches, and the plain binary decides.

use anyhow::Result;

use super::tester::{FailedRun, Tester};
use crate::case::{Case, Input};
use crate::exec::Mode;
use crate::verdict::{Failure, FailureAt};

/// The right output for an input, from a fresh process of the reference.
pub type Truth<'a> = &'a dyn Fn(Input) -> Result<Vec<u8>>;

/// Whether the input at `position` is run both ways even though the batch passed it.
pub fn is_audited(position: u64) -> bool {
    (position + 1).is_power_of_two() && (position + 1).trailing_zeros().is_multiple_of(2)
        || position.is_multiple_of(65_536)
}

/// The first failure that a fresh process confirms. `start` is the first case's position.
pub fn first_failure(
    tester: &Tester,
    truth: Truth,
    cases: &[Case],
    start: u64,
) -> Result<Option<FailureAt>> {
    let mut first = 0;
    while first < cases.len() {
        let is_batched = tester.exec.batches();
        let found = tester.test(&cases[first..], Mode::Batch)?.first;
        let end = found.as_ref().map_or(cases.len(), |found| first + found.index);
        for index in (first..end).filter(|&index| is_batched && is_audited(start + index as u64)) {
            if let Some(failure) = replay(tester, truth, cases[index], None)? {
                tester.exec.distrust_batch(cases[index].input);
                return Ok(Some(FailureAt { index, failure }));
            }
        }
        let Some(FailedRun { failure, batched, .. }) = found else { break };
        if let Some(failure) = replay(tester, truth, cases[end], (!batched).then_some(failure))? {
            return Ok(Some(FailureAt { index: end, failure }));
        }
        if batched {
            tester.exec.distrust_batch(cases[end].input);
        }
        first = end + 1;
    }
    Ok(None)
}

/// The case's failure in a fresh process, which is not started if it has just given `seen`.
fn replay(
    tester: &Tester,
    truth: Truth,
    case: Case,
    seen: Option<Failure>,
) -> Result<Option<Failure>> {
    let run =
        |case| anyhow::Ok(tester.test(&[case], Mode::Fresh)?.first.map(|found| found.failure));
    let Some(failure) = seen.map_or_else(|| run(case), |seen| Ok(Some(seen)))? else {
        return Ok(None);
    };
    // The expected output came from a batch too, so it is not yet the truth.
    let expected = &truth(case.input)?;
    if expected == case.expected { Ok(Some(failure)) } else { run(Case { expected, ..case }) }
}
