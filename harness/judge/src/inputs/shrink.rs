//! From a failure on some generated input to one on a simple input, the same on every run.

use std::time::Instant;

use anyhow::Result;

use super::chunk::Chunk;
use super::generator::{Draw, Generator};
use crate::exec::Frames;
use crate::verdict::{Failure, FailureAt, Verdict};

/// How many of a domain's first inputs are searched for a simpler failure.
const SIMPLEST: u64 = 5000;
/// How many simpler lists of picks are tried in all, and at a time.
const MOST_TRIES: usize = 20_000;
const GROUP: usize = 64;
/// Each step that still hangs costs a whole timeout.
const MOST_STEPS_FOR_A_HANG: usize = 3;

pub struct Shrinker<'a> {
    pub generator: &'a Generator<'a>,
    /// The answer's first failure among some inputs.
    pub first_failure: &'a dyn Fn(Frames) -> Result<Option<FailureAt>>,
    pub deadline: Option<Instant>,
}

impl Shrinker<'_> {
    /// `found.index` is the input's position in the stream, of which a pass would have run `count`.
    pub fn shrink(&self, found: &FailureAt, count: u64) -> Result<Failure> {
        if self.generator.is_domain() {
            self.search_start(&found.failure, count)
        } else {
            self.lower_picks(found)
        }
    }

    /// A domain lists its simplest inputs first, so look among those.
    fn search_start(&self, found: &Failure, count: u64) -> Result<Failure> {
        let (mut simpler, known) = (Frames::default(), found.packed_input());
        self.generator.list(&mut |input| {
            if input == known {
                return Ok(false);
            }
            simpler.push(input);
            Ok((simpler.len() as u64) < count.min(SIMPLEST) && simpler.size() < Chunk::BYTES)
        })?;
        let (mut inputs, mut size) = (simpler.iter().peekable(), 1);
        while inputs.peek().is_some() && !self.is_late() {
            if let Some(simplest) = (self.first_failure)(inputs.by_ref().take(size).collect())? {
                return Ok(simplest.failure);
            }
            size = (size * 4).min(256);
        }
        Ok(found.clone())
    }

    /// Smaller and fewer picks give simpler inputs, so take any such that still fail.
    fn lower_picks(&self, found: &FailureAt) -> Result<Failure> {
        let generator = self.generator;
        let mut picks = generator.draw(&[generator.seed(found.index as u64)])?.remove(0).picks;
        let (mut failure, mut tries, mut hangs) = (found.failure.clone(), 0, 0);
        'smaller: while hangs < MOST_STEPS_FOR_A_HANG {
            let mut candidates = simpler_picks(picks.clone()).map(Draw::Picks).peekable();
            while candidates.peek().is_some() && tries < MOST_TRIES && !self.is_late() {
                let mut drawn =
                    generator.draw(&candidates.by_ref().take(GROUP).collect::<Vec<_>>())?;
                tries += drawn.len();
                drawn.retain(|new| {
                    !new.picks.is_empty() && (new.picks.len(), &new.picks) < (picks.len(), &picks)
                });
                if let Some(found) = (self.first_failure)(drawn.iter().map(|d| &d.input).collect())?
                {
                    hangs += usize::from(found.failure.verdict == Verdict::Timeout);
                    (picks, failure) = (drawn.swap_remove(found.index).picks, found.failure);
                    continue 'smaller;
                }
            }
            break;
        }
        Ok(failure)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

/// Lists near `picks` that are shorter or smaller, the boldest first.
fn simpler_picks(picks: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    /// Drop `dropped`, then set one pick.
    struct Simplification {
        dropped: std::ops::Range<usize>,
        set: Option<(usize, u64)>,
    }
    let count = picks.len();
    let mut edits = Vec::new();
    for length in
        [count / 2, count / 4, 4, 3, 2, 1].into_iter().filter(|length| (1..=count).contains(length))
    {
        for start in (0..=count - length).step_by(if length > 4 { length } else { 1 }) {
            // A small earlier pick may say how many follow, and must then fall with them.
            let lengths =
                (0..start).rev().filter(|&at| (1..=count as u64).contains(&picks[at])).take(3);
            let lowered = lengths
                .flat_map(|at| [1, length as u64].map(|by| (at, picks[at].saturating_sub(by))));
            let sets = lowered.map(Some).chain([None]);
            edits.extend(sets.map(|set| Simplification { dropped: start..start + length, set }));
        }
    }
    for (at, &pick) in picks.iter().enumerate() {
        let halving =
            (1..64).map(|shift| pick >> shift).take_while(|&step| step > 0).map(|step| pick - step);
        let values = (0..pick.min(10)).chain(halving.filter(|&value| value >= 10));
        edits.extend(values.map(|value| Simplification { dropped: 0..0, set: Some((at, value)) }));
    }
    edits.into_iter().map(move |Simplification { dropped, set }| {
        let mut edited = picks.clone();
        set.into_iter().for_each(|(at, value)| edited[at] = value);
        edited.drain(dropped);
        edited
    })
}
