//! How the budget is shared between the search and the proofs.

use std::time::{Duration, Instant};

use golf_judge::report::SolutionReport;

use crate::verifier::Effort;

/// The last proof gets this long even when the budget is spent.
const SHORTEST_PROOF: Duration = Duration::from_secs(1);

/// With a budget in candidates, each proof is as long as in a search of this time.
const NOMINAL: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug)]
pub enum Budget {
    Time(Duration),
    /// The search then takes the same steps on every run.
    Candidates(u64),
}

pub struct Schedule {
    pub budget: Duration,
    deadline: Option<Instant>,
    pub most_candidates: Option<u64>,
    /// What the latest proof that passed says about the cost of the last one.
    overhead: Duration,
    whole_proof: Duration,
    /// What no shortage of time can cut from it: the build and the stored cases.
    least_proof: Duration,
}

impl Schedule {
    /// The budget starts now.
    pub fn new(budget: Budget) -> Self {
        let (budget, deadline, most_candidates) = match budget {
            Budget::Time(time) => (time, Some(Instant::now() + time), None),
            Budget::Candidates(count) => (NOMINAL, None, Some(count)),
        };
        Self {
            budget,
            deadline,
            most_candidates,
            overhead: Duration::ZERO,
            whole_proof: Duration::MAX,
            least_proof: Duration::ZERO,
        }
    }

    pub fn end_now(&mut self) {
        (self.budget, self.deadline) = (Duration::ZERO, Some(Instant::now()));
    }

    /// Learns from a proof that passed, given the time that it was allowed and that it took.
    pub fn proved(&mut self, report: &SolutionReport, allowed: Duration, took: Duration) {
        let SolutionReport { random, derived, domain_size, complete, .. } = *report;
        let generated = report.generated - derived;
        let share = (generated - random) as f64 / domain_size.unwrap_or(u64::MAX) as f64;
        let spent = if complete || generated == 0 { took } else { allowed };
        self.overhead = took.saturating_sub(spent).min(self.budget / 10);
        self.least_proof = if generated == 0 { took } else { took.saturating_sub(spent) };
        self.whole_proof = match generated {
            0 => took,
            _ => Duration::try_from_secs_f64(spent.as_secs_f64() / share).unwrap_or(Duration::MAX),
        };
    }

    /// Learns from an unoptimised build, since the first check may have found its own in the cache.
    pub fn built(&mut self, took: Duration) {
        self.least_proof = self.least_proof.max(3 * took);
    }

    /// Learns from a comparison on derived inputs. The last is larger, and may have to be repeated.
    pub fn compared(&mut self, took: Duration) {
        self.whole_proof = self.whole_proof.max(3 * took);
    }

    fn left(&self) -> Duration {
        self.deadline
            .map_or(self.budget, |end| end.saturating_duration_since(Instant::now()))
            .saturating_sub(self.overhead)
    }

    /// What is left for the search, once the last proof has its time.
    pub fn for_search(&self) -> Duration {
        let is_affordable = self.whole_proof < self.budget / 4;
        let last_proof =
            if is_affordable { self.whole_proof.mul_f64(1.2) } else { self.budget / 10 };
        self.left().saturating_sub(last_proof.max(self.least_proof.mul_f64(1.2)))
    }

    pub fn for_proof(&self, effort: Effort) -> Duration {
        match effort {
            Effort::Interim => (self.budget / 80).max(SHORTEST_PROOF / 10),
            // Better a little late than a proof that stops just short.
            Effort::Last if self.whole_proof < self.left().max(self.budget / 4) => {
                self.left() + SHORTEST_PROOF
            }
            Effort::Last => self.left().min(self.budget / 4).max(SHORTEST_PROOF),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_leaves_time_for_a_slow_build() {
        let mut schedule = Schedule::new(Budget::Candidates(1));
        assert_eq!(schedule.for_search().as_secs(), 54);
        schedule.built(Duration::from_secs(5));
        assert_eq!(schedule.for_search().as_secs(), 42);
    }
}
