//! How far each solution has come along a stream, whatever order its chunks finish in.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::report::Failure;

/// What is cached, and so what a later run resumes from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// Every input before this position has passed.
    pub passed: u64,
    /// The failure at that position, simplified.
    pub failure: Option<Failure>,
    /// Why some inputs ran in fresh processes, and where the batch was overruled.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Ledger {
    pub record: Record,
    /// Passed stretches that do not yet touch `record.passed`, from start to end.
    ahead: BTreeMap<u64, u64>,
    /// The earliest failure seen, and its position.
    earliest: Option<(u64, Failure)>,
    /// What is left of its budget; `None` for no limit.
    pub budget: Option<Duration>,
}

impl Ledger {
    pub fn new(record: Record, budget: Option<Duration>) -> Self {
        Self { record, budget, ..Self::default() }
    }

    pub fn wants_more(&self) -> bool {
        self.record.failure.is_none()
            && self.earliest.is_none()
            && self.budget != Some(Duration::ZERO)
    }

    /// The inputs from `start` to `end` passed; the one at `end` failed, if there is a `failure`.
    pub fn enter(&mut self, start: u64, end: u64, failure: Option<Failure>, cost: Duration) {
        self.budget = self.budget.map(|budget| budget.saturating_sub(cost));
        self.ahead.insert(start, end);
        while let Some(end) = self.ahead.remove(&self.record.passed) {
            self.record.passed = end;
        }
        if self.earliest.as_ref().is_none_or(|(position, _)| end < *position) {
            self.earliest = failure.map(|failure| (end, failure)).or(self.earliest.take());
        }
    }

    /// The stream's first failure, once every chunk has been entered.
    pub fn first_failure(&self) -> Option<&Failure> {
        self.earliest.as_ref().map(|(_, failure)| failure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Verdict;

    #[test]
    fn the_order_in_which_chunks_finish_changes_nothing() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut chunks =
            [(0, 10, false), (10, 20, false), (20, 23, true), (30, 40, false), (40, 40, true)];
        for _ in 0..100 {
            rng.shuffle(&mut chunks);
            let mut ledger = Ledger::default();
            for (start, end, failed) in chunks {
                let failure = failed.then(|| Failure::new(Verdict::Crash, end.to_string()));
                ledger.enter(start, end, failure, Duration::ZERO);
            }
            assert_eq!(
                (ledger.record.passed, &*ledger.first_failure().unwrap().message),
                (23, "23")
            );
        }
    }
}
