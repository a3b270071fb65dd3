//! Where a puzzle has only examples, candidates are held to the original on derived inputs.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use golf_judge::check::{Oracle, Reach, Testimony, Witness};
use golf_judge::tools::Tools;
use golf_judge::workspace::Solution;

use super::example::Example;
use crate::verifier::{Coverage, Effort};

/// How many inputs are derived for the search, and how many of those every candidate meets.
const FOR_SEARCH: usize = 4000;
const CHEAP: usize = 250;
const FOR_LAST_CHECK: usize = 20_000;
/// The original's processor time for the last check. The other uses get a part of that.
const TIME: Duration = Duration::from_millis(600);
/// Fewer inputs than this say too little, unless there seem to be no others.
const ENOUGH: usize = 40;

/// What a result is known to agree with the original on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    /// So many derived inputs, of which the search never saw `unseen`.
    Derived { inputs: u64, unseen: u64 },
    /// All that the puzzle's `inputs` allow.
    AllLegal,
    /// So many bytes of an endless output.
    Prefix { bytes: usize },
    /// Nothing could be derived.
    Meaning,
}

pub struct DerivedTests<'a> {
    witness: Witness<'a>,
    is_endless: bool,
    pub coverage: Coverage,
    /// The inputs that the search may have seen, packed.
    seen: HashSet<Vec<u8>>,
    /// How many samples have been taken. Each has its own seed.
    samples: u64,
    /// From the latest check that passed.
    pub evidence: Evidence,
}

/// Each is in the order of its likely cost.
#[derive(Default)]
pub struct FirstTests<'a> {
    pub cheap: Vec<Example<'a>>,
    pub reserve: Vec<Example<'a>>,
}

impl<'a> DerivedTests<'a> {
    pub fn new(
        tools: &'a Tools,
        oracle: &'a Oracle<'a>,
        original: &Solution,
    ) -> Result<(Self, FirstTests<'a>)> {
        let witness = Witness::new(tools, oracle, original, Reach::Far)?;
        let (all, is_endless) =
            (witness.testify(FOR_SEARCH, 0, TIME / 2)?, oracle.puzzle.is_endless());
        let seen = HashSet::from_iter(all.iter().map(packed));
        let coverage = if witness.knows_all() {
            if all.len() <= CHEAP { Coverage::Whole } else { Coverage::Trusted }
        } else if all.len() >= ENOUGH || is_endless && !all.is_empty() {
            Coverage::Guessed
        } else {
            // A second sample that finds the same few again shows that they are all.
            let again = witness.testify(FOR_SEARCH, u64::MAX, TIME / 2)?;
            let is_same =
                again.iter().all(|it| seen.contains(&packed(it))) && 2 * again.len() > all.len();
            if is_same { Coverage::Guessed } else { Coverage::Examples }
        };
        let mut tests = FirstTests::default();
        let mut outputs = HashSet::new();
        let step = all.len().div_ceil(CHEAP);
        for (at, case) in all.iter().map(Testimony::as_case).enumerate() {
            // Where few outputs are possible, the rare ones matter most.
            let is_rare = outputs.len() < 8 && outputs.insert(case.expected);
            let list =
                if at % step == 0 || is_rare { &mut tests.cheap } else { &mut tests.reserve };
            list.push(Example::of(case));
        }
        Ok((
            Self { witness, is_endless, coverage, seen, samples: 0, evidence: Evidence::Meaning },
            tests,
        ))
    }

    /// A new input on which `candidate`, which builds, differs from the original or is far slower.
    pub fn counterexample(
        &mut self,
        candidate: &Solution,
        effort: Effort,
    ) -> Result<Option<Example<'a>>> {
        if self.coverage == Coverage::Examples {
            return Ok(None);
        }
        self.samples += 1;
        let (count, time) = match effort {
            Effort::Last => (FOR_LAST_CHECK, TIME),
            Effort::Interim => (FOR_SEARCH, TIME / 6),
        };
        let sample = self.witness.testify(count, self.samples, time)?;
        let hearing = self.witness.hold(candidate, &sample, 8 * time)?;
        if let Some(at) = hearing.difference.map(|(at, _)| at).or(hearing.slow) {
            self.seen.insert(packed(&sample[at]));
            return Ok(Some(Example::of(sample[at].as_case())));
        }
        let agreed = &sample[..hearing.agreed as usize];
        self.evidence = if self.is_endless {
            Evidence::Prefix {
                bytes: agreed.iter().map(|it| it.as_case().expected.len()).max().unwrap_or(0),
            }
        } else if self.witness.has_covered(agreed) {
            Evidence::AllLegal
        } else {
            let unseen = agreed.iter().filter(|it| !self.seen.contains(&packed(it))).count() as u64;
            Evidence::Derived { inputs: hearing.agreed, unseen }
        };
        Ok(None)
    }
}

fn packed(testimony: &Testimony) -> Vec<u8> {
    testimony.as_case().input.packed().into()
}
