//! From a failure on some generated input to one on a simple input, the same on every run.

use std::time::Instant;

use anyhow::Result;

use super::entry::Entry;
use super::feed::{CHUNK_BYTES, Chunk};
use super::ruling::Miss;
use super::{Depth, Trial};
use crate::exec::{Draw, Frames, Role};
use crate::report::{Failure, Verdict};

/// How many of a domain's first inputs are searched for a simpler failure.
const SIMPLEST: u64 = 5000;
/// How many simpler lists of picks are tried in all, and at a time.
const MOST_TRIES: usize = 20_000;
const GROUP: usize = 64;
/// Each step that still hangs costs a whole timeout.
const MOST_STEPS_FOR_A_HANG: usize = 3;

impl Trial<'_> {
    /// A domain lists its simplest inputs first, so look among those. `count` is how many inputs
    /// a pass would have run, which this search does not exceed.
    pub(super) fn simplest(&self, entry: &Entry, found: &Failure, count: u64) -> Result<Failure> {
        let (shard, mut index, mut simpler) = (self.plan.shard(), 0, Frames::default());
        let wants_more = |input: &[u8]| {
            let input = self.as_given(input);
            if *input == *found.input.as_bytes() {
                return Ok(false);
            }
            if shard.holds(index) {
                simpler.push(&input);
            }
            index += 1;
            Ok((simpler.len() as u64) < count.min(SIMPLEST) && simpler.size() < CHUNK_BYTES)
        };
        self.helper(Role::Domain)?.list(|_| Ok(()), wants_more)?;

        let (started, mut inputs, mut size) = (Instant::now(), simpler.iter().peekable(), 1);
        while inputs.peek().is_some() && !self.has_overrun(started) {
            if let Some(miss) = self.try_inputs(entry, inputs.by_ref().take(size).collect())? {
                return Ok(miss.failure);
            }
            size = (size * 4).min(256);
        }
        Ok(found.clone())
    }

    /// Smaller and fewer picks give simpler inputs, so take any such that still fail.
    pub(super) fn shrink(&self, entry: &Entry, found: &Failure, position: u64) -> Result<Failure> {
        let generator = self.helper(Role::Random)?;
        let mut picks = generator.draw(&[self.seed(position)])?.remove(0).picks;
        let (started, mut failure, mut tries, mut hangs) = (Instant::now(), found.clone(), 0, 0);
        'smaller: while hangs < MOST_STEPS_FOR_A_HANG {
            let mut candidates = simpler_picks(picks.clone()).map(Draw::Picks).peekable();
            while candidates.peek().is_some() && tries < MOST_TRIES && !self.has_overrun(started) {
                let mut drawn =
                    generator.draw(&candidates.by_ref().take(GROUP).collect::<Vec<_>>())?;
                tries += drawn.len();
                drawn.retain(|new| {
                    !new.picks.is_empty() && (new.picks.len(), &new.picks) < (picks.len(), &picks)
                });
                let inputs = drawn.iter().map(|drawn| self.as_given(&drawn.input)).collect();
                if let Some(miss) = self.try_inputs(entry, inputs)? {
                    hangs += usize::from(miss.failure.verdict == Verdict::Timeout);
                    (picks, failure) = (drawn.swap_remove(miss.index).picks, miss.failure);
                    continue 'smaller;
                }
            }
            break;
        }
        Ok(failure)
    }

    fn try_inputs(&self, entry: &Entry, inputs: Frames) -> Result<Option<Miss>> {
        // A start far along the stream, where audits are rare.
        let mut chunk = Chunk { start: (1 << 40) + 1, inputs, expected: Frames::default() };
        self.expect(&mut chunk)?;
        self.attempt(entry, &chunk, 0)
    }

    /// Simplifying gets a budget of its own, as long as the proof's.
    fn has_overrun(&self, started: Instant) -> bool {
        matches!(self.plan.depth, Depth::Proof { budget: Some(budget), .. } if started.elapsed() > budget)
    }
}

/// Lists near `picks` that are shorter or smaller, the boldest first.
fn simpler_picks(picks: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    /// Drop `dropped`, then set one pick.
    struct Edit {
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
            edits.extend(sets.map(|set| Edit { dropped: start..start + length, set }));
        }
    }
    for (at, &pick) in picks.iter().enumerate() {
        let halving =
            (1..64).map(|shift| pick >> shift).take_while(|&step| step > 0).map(|step| pick - step);
        let values = (0..pick.min(10)).chain(halving.filter(|&value| value >= 10));
        edits.extend(values.map(|value| Edit { dropped: 0..0, set: Some((at, value)) }));
    }
    edits.into_iter().map(move |Edit { dropped, set }| {
        let mut edited = picks.clone();
        set.into_iter().for_each(|(at, value)| edited[at] = value);
        edited.drain(dropped);
        edited
    })
}
