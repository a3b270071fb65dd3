//! How deeply to check.

use std::time::Duration;

use crate::inputs::Shard;
use crate::workspace::{Puzzle, Samples, Site};

/// The inputs from `random.rs` that follow a domain with `samples = "all"`.
const RANDOM_AFTER_ALL: u64 = 500;
/// How long `prove` fuzzes a puzzle that has no domain, unless told.
const FUZZ_BUDGET: Duration = Duration::from_secs(10);

const SAMPLES: u64 = 1000;
/// No larger domain could be finished in a few seconds.
const MOST_IN_A_CHECK: u64 = 3_000_000;
const DERIVED_IN_A_PROOF: usize = 20_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    pub depth: Depth,
    /// Whose flags to use, if not the puzzle's.
    pub site: Option<Site>,
    /// One process for each generated input too.
    pub fresh_process: bool,
    /// Chooses the order of the domain and the inputs from `random.rs`.
    pub seed: u64,
    /// Whether to report the puzzle's known-wrong material.
    pub known_wrong: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Depth {
    /// The stored cases alone.
    Stored,
    /// Then the puzzle's `samples` generated inputs.
    #[default]
    Samples,
    /// Then the whole domain, with at most `budget` for each solution.
    Proof { budget: Option<Duration>, shard: Shard },
}

impl Plan {
    pub fn to(depth: Depth) -> Self {
        Self { depth, ..Self::default() }
    }

    /// A near miss proves something only if it meets the inputs and flags that it was made for.
    pub(super) fn tries_near_misses(&self, puzzle: &Puzzle) -> bool {
        self.known_wrong && self.depth == Depth::Samples && self.has_own_flags(puzzle)
    }

    pub(super) fn has_own_flags(&self, puzzle: &Puzzle) -> bool {
        puzzle.config.flags(self.site) == puzzle.config.flags(None)
    }

    pub fn shard(&self) -> Shard {
        match self.depth {
            Depth::Proof { shard, .. } => shard,
            _ => Shard::WHOLE,
        }
    }

    /// The time that each answer has for all generated inputs.
    pub(super) fn budget(&self, puzzle: &Puzzle) -> Option<Duration> {
        let Depth::Proof { budget, .. } = self.depth else { return None };
        budget.or((!puzzle.has_domain()).then_some(FUZZ_BUDGET))
    }

    /// How many derived inputs an answer is to meet.
    pub(super) fn derived_count(&self, puzzle: &Puzzle) -> usize {
        match (self.depth, puzzle.config.samples.unwrap_or(Samples::Count(SAMPLES))) {
            (Depth::Proof { .. }, _) | (_, Samples::All) => DERIVED_IN_A_PROOF,
            (_, Samples::Count(count)) => DERIVED_IN_A_PROOF.min(count as usize),
        }
    }

    /// How many inputs the domain, or else `random.rs`, must give.
    pub(super) fn input_count(
        &self,
        puzzle: &Puzzle,
        is_domain: bool,
        domain_size: Option<u64>,
    ) -> u64 {
        let (is_proof, shard) = (matches!(self.depth, Depth::Proof { .. }), self.shard());
        let (size, samples) =
            (domain_size.unwrap_or(0), puzzle.config.samples.unwrap_or(Samples::Count(SAMPLES)));
        let sampled = size.min(match samples {
            Samples::Count(count) if puzzle.random.is_some() => count.div_ceil(2),
            Samples::Count(count) => count,
            Samples::All => size,
        });
        match samples {
            _ if is_domain && is_proof => shard.share(size),
            _ if is_domain => sampled,
            _ if is_proof && !puzzle.has_domain() => u64::MAX,
            Samples::Count(count) => shard.share(count - sampled),
            Samples::All => shard.share(RANDOM_AFTER_ALL),
        }
    }

    /// How much further a check goes into a domain, where the puzzle leaves that open.
    pub(super) fn extensions(&self, puzzle: &Puzzle, domain_size: Option<u64>) -> Vec<Extension> {
        let is_open = self.depth == Depth::Samples && puzzle.config.samples.is_none();
        let Some(size) = domain_size.filter(|_| is_open) else { return Vec::new() };
        let whole = (size <= MOST_IN_A_CHECK)
            .then_some(Extension { end: size, time: Duration::from_secs(4) });
        [Extension { end: size.min(20_000), time: Duration::from_secs(8) }]
            .into_iter()
            .chain(whole)
            .collect()
    }
}

/// An answer goes on towards `end` for at most `time`.
#[derive(Clone, Copy, Hash)]
pub(super) struct Extension {
    pub end: u64,
    pub time: Duration,
}
