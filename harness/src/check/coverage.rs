//! Which generated inputs a plan calls for, and what can be claimed once they have run.

use std::time::Duration;

use anyhow::Result;

use super::entry::Entry;
use super::feed::{Feed, Stream};
use super::ledger::{Ledger, Record};
use super::sweep::Lane;
use super::{Depth, Shard, Trial};
use crate::report::SolutionReport;
use crate::workspace::Samples;

/// The inputs from `random.rs` that follow a domain with `samples = "all"`.
const RANDOM_AFTER_ALL: u64 = 500;
/// How long `prove` fuzzes a puzzle that has no domain, unless told.
const FUZZ_BUDGET: Duration = Duration::from_secs(10);

/// A solution that has passed the stored cases.
struct Contender<'r, 'a> {
    entry: &'a Entry<'a>,
    report: &'r mut SolutionReport,
    budget: Option<Duration>,
}

impl Trial<'_> {
    pub(super) fn run_generated(
        &self,
        entries: &[Entry],
        reports: &mut [SolutionReport],
    ) -> Result<()> {
        let (has_domain, has_random) = (self.puzzle.domain.is_some(), self.puzzle.random.is_some());
        let (is_proof, budget) = match self.plan.depth {
            Depth::Stored => return Ok(()),
            Depth::Samples => (false, None),
            Depth::Proof { budget, .. } => (true, budget.or((!has_domain).then_some(FUZZ_BUDGET))),
        };
        let mut contenders: Vec<Contender> = entries
            .iter()
            .zip(reports)
            .map(|(entry, report)| Contender { entry, report, budget })
            .collect();
        let shard = self.plan.shard();
        let mut sampled = 0;
        if has_domain {
            let mut feed = Feed::new(self, Stream::Domain);
            let size = feed.domain_size()?;
            sampled = size.min(match self.puzzle.config.samples {
                Samples::Count(count) if has_random => count.div_ceil(2),
                Samples::Count(count) => count,
                Samples::All => size,
            });
            // A domain that takes the whole budget must leave some for `random.rs`.
            let held_back = budget.filter(|_| has_random).unwrap_or_default() / 5;
            contenders.iter_mut().for_each(|c| c.budget = budget.map(|all| all - held_back));
            self.cover(
                &mut feed,
                &mut contenders,
                if is_proof { shard.share(size) } else { sampled },
            )?;
            for Contender { report, budget, .. } in &mut contenders {
                *budget = budget.map(|left| left + held_back);
                report.domain_size = Some(size);
                report.complete =
                    report.passed() && report.generated == size && shard == Shard::WHOLE;
            }
        }
        if has_random {
            let count = match self.puzzle.config.samples {
                _ if is_proof && !has_domain => u64::MAX,
                Samples::Count(count) => shard.share(count - sampled),
                Samples::All => shard.share(RANDOM_AFTER_ALL),
            };
            self.cover(&mut Feed::new(self, Stream::Random), &mut contenders, count)?;
        }
        Ok(())
    }

    /// Takes each passing solution through the first `count` inputs of a stream.
    fn cover<'a>(
        &self,
        feed: &mut Feed<'a>,
        contenders: &mut [Contender<'_, 'a>],
        count: u64,
    ) -> Result<()> {
        let mut contenders: Vec<_> =
            contenders.iter_mut().filter(|contender| contender.report.passed()).collect();
        let lane = |&&mut Contender { entry, budget, .. }: &&mut Contender<'_, 'a>| {
            let key = self.key((feed.key, entry.key, count));
            Lane { entry, key, ledger: Ledger::new(self.recall(key).unwrap_or_default(), budget) }
        };
        let mut lanes: Vec<Lane> = contenders.iter().map(lane).collect();
        self.sweep(feed, &mut lanes, count)?;

        let stream = feed.stream;
        let records = self.each("simplifying failures", &lanes, |Lane { entry, key, ledger }| {
            let Some(found) = ledger.first_failure() else { return Ok(ledger.record.clone()) };
            let failure = match stream {
                Stream::Domain => self.simplest(entry, found, count)?,
                Stream::Random => self.shrink(entry, found, ledger.record.passed)?,
            };
            let by_chance = found.by_chance || failure.by_chance;
            let record = Record { failure: Some(failure), ..ledger.record.clone() };
            if !by_chance {
                self.remember(*key, &record);
            }
            anyhow::Ok(record)
        });
        for ((contender, lane), record) in contenders.iter_mut().zip(&lanes).zip(records) {
            let (Record { passed, failure, mut notes }, report) = (record?, &mut *contender.report);
            let judged = passed + u64::from(failure.is_some());
            report.generated += judged;
            report.random += if stream == Stream::Random { judged } else { 0 };
            contender.budget = lane.ledger.budget;
            match failure {
                Some(failure) => report.fail(failure),
                None if passed < count => {
                    notes.push("its budget ran out; run again to go on from here".into())
                }
                None => {}
            }
            notes.retain(|note| !report.notes.contains(note));
            report.notes.extend(notes);
        }
        Ok(())
    }
}
