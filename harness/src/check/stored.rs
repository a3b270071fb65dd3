//! The stored cases, each in a fresh process.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::ruling::Miss;
use super::{Question, Trial};
use crate::cache::Key;
use crate::report::{Failure, SolutionReport};
use crate::workspace::Case;

const LONGEST_SLICE: usize = 64;

#[derive(Serialize, Deserialize)]
struct Record {
    judged: u64,
    failure: Option<Failure>,
}

impl<'a> From<&'a Case> for Question<'a> {
    fn from(case: &'a Case) -> Self {
        Self { input: &case.input, expected: &case.output }
    }
}

impl Trial<'_> {
    pub(super) fn has_stored(&self, entry: &Entry) -> bool {
        self.recall::<Record>(self.stored_key(entry)).is_some()
    }

    /// A report for each entry. The reference has been vetted, and so has passed already.
    pub(super) fn run_stored(&self, entries: &[Entry]) -> Result<Vec<SolutionReport>> {
        let all_passed = || Record { judged: self.puzzle.cases.len() as u64, failure: None };
        let mut records = Vec::new();
        for entry in entries {
            records.push(match self.recall(self.stored_key(entry)) {
                _ if entry.is_reference => Some(all_passed()),
                Some(record) => Some(record),
                None => self
                    .program(entry)?
                    .err()
                    .map(|failure| Record { judged: 0, failure: Some(failure) }),
            });
        }
        let unjudged: Vec<&Entry> = entries
            .iter()
            .zip(&records)
            .filter(|(_, record)| record.is_none())
            .map(|(entry, _)| entry)
            .collect();
        let mut misses = self.first_stored_misses(&unjudged)?.into_iter();

        let report = |(entry, record): (&Entry, Option<Record>)| {
            let record = record.unwrap_or_else(|| {
                let record =
                    misses.next().flatten().map_or_else(all_passed, |Miss { index, failure }| {
                        Record {
                            judged: index as u64 + 1,
                            failure: Some(in_case(failure, &self.puzzle.cases[index])),
                        }
                    });
                if !record.failure.as_ref().is_some_and(|failure| failure.by_chance) {
                    self.remember(self.stored_key(entry), &record);
                }
                record
            });
            let mut report =
                SolutionReport { stored: record.judged, ..SolutionReport::new(entry.solution) };
            record.failure.into_iter().for_each(|failure| report.fail(failure));
            report
        };
        Ok(entries.iter().zip(records).map(report).collect())
    }

    /// Slices of the cases, small enough for one solution to use every job.
    pub(super) fn slices(&self) -> Vec<Range<usize>> {
        let count = self.puzzle.cases.len();
        let size = count
            .div_ceil(count.div_ceil(LONGEST_SLICE).next_multiple_of(self.checker.jobs).max(1));
        (0..count).step_by(size.max(1)).map(|start| start..count.min(start + size)).collect()
    }

    pub(super) fn first_miss_in(&self, entry: &Entry, slice: Range<usize>) -> Result<Option<Miss>> {
        let questions: Vec<Question> =
            self.puzzle.cases[slice.clone()].iter().map(Question::from).collect();
        Ok(self
            .first_miss(entry, &questions)?
            .map(|miss| Miss { index: slice.start + miss.index, ..miss }))
    }

    fn first_stored_misses(&self, entries: &[&Entry]) -> Result<Vec<Option<Miss>>> {
        let earliest: Vec<AtomicUsize> = entries.iter().map(|_| usize::MAX.into()).collect();
        // Every entry's first slice comes first, so that one that hangs is seldom run twice.
        let tasks: Vec<(usize, Range<usize>)> = (self.slices().into_iter())
            .flat_map(|slice| (0..entries.len()).map(move |entry| (entry, slice.clone())))
            .collect();
        let found = self.each("stored cases", &tasks, |(entry, slice)| {
            if earliest[*entry].load(Ordering::Relaxed) < slice.start {
                return Ok(None);
            }
            let miss = self.first_miss_in(entries[*entry], slice.clone())?;
            anyhow::Ok(
                miss.inspect(|miss| _ = earliest[*entry].fetch_min(miss.index, Ordering::Relaxed)),
            )
        });
        let mut misses: Vec<Option<Miss>> = entries.iter().map(|_| None).collect();
        for ((entry, _), miss) in tasks.iter().zip(found) {
            misses[*entry] = misses[*entry].take().or(miss?);
        }
        Ok(misses)
    }

    fn stored_key(&self, entry: &Entry) -> Key {
        self.key(("stored", entry.key, self.cases))
    }
}

/// A stored input can be found by its name, so a long one need not be carried whole.
fn in_case(mut failure: Failure, case: &Case) -> Failure {
    failure.input.truncate(failure.input.floor_char_boundary(Failure::LONGEST_TEXT));
    Failure { case: Some(case.name.clone()), ..failure }
}
