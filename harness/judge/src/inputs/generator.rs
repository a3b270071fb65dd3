//! A puzzle's `domain.rs` or `random.rs`, as a source of inputs.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use bytesize::ByteSize;

use super::shard::Shard;
use crate::exec::Frames;
use crate::puzzle_code::{CodeRole, PuzzleCode};
use crate::tools::Tools;
use crate::visible::thousands;
use crate::workspace::Puzzle;

const MOST_INPUTS: u64 = 50_000_000;
const MOST_BYTES: ByteSize = ByteSize::gib(1);

pub struct Generator<'a> {
    pub(super) code: PuzzleCode<'a>,
    pub(super) shard: Shard,
    /// Chooses the order of a domain, and the inputs from `random.rs`.
    pub(super) seed: u64,
}

/// How `random.rs` gets its picks.
pub(super) enum Draw {
    Seed(u64),
    Picks(Vec<u64>),
}

pub(super) struct Drawn {
    pub input: Vec<u8>,
    pub picks: Vec<u64>,
}

impl<'a> Generator<'a> {
    /// Those that the puzzle has, the domain first.
    pub fn all(tools: &'a Tools, puzzle: &'a Puzzle, shard: Shard, seed: u64) -> Vec<Self> {
        let files = [(CodeRole::Domain, &puzzle.domain), (CodeRole::Random, &puzzle.random)];
        let generator = |(role, code): (_, &'a Option<_>)| {
            let code = PuzzleCode::new(tools, &puzzle.config, code.as_ref()?, role);
            Some(Self { code, shard, seed })
        };
        files.into_iter().filter_map(generator).collect()
    }

    pub fn is_domain(&self) -> bool {
        self.code.role == CodeRole::Domain
    }

    /// Streams this shard of a domain for as long as `wants_more` agrees. Returns how many inputs
    /// were listed, in any shard.
    pub(super) fn list(&self, wants_more: &mut dyn FnMut(&[u8]) -> Result<bool>) -> Result<u64> {
        let too_large = || {
            let most = format!("{} inputs or {MOST_BYTES}", thousands(MOST_INPUTS));
            let cause =
                format!("its domain passes the limit of {most}, and belongs in a random.rs");
            self.code.broken(&cause, b"")
        };
        let (mut is_first, mut size, mut bytes) = (true, 0, 0);
        self.code.ask(&Frames::default(), &mut |input| {
            // The first reply is how many inputs there are at least.
            if std::mem::take(&mut is_first) {
                ensure!(u64::from_le_bytes(input.try_into()?) <= MOST_INPUTS, too_large());
                return Ok(true);
            }
            let is_ours = self.shard.holds(size);
            (size, bytes) = (size + 1, bytes + input.len() as u64);
            ensure!(size <= MOST_INPUTS && bytes <= MOST_BYTES.0, too_large());
            if size % 65_536 == 0 {
                self.code.tools.progress("listing the domain", size, None);
            }
            if is_ours { wants_more(&self.as_given(input)) } else { Ok(true) }
        })?;
        Ok(size)
    }

    /// What `random.rs` is given for the input at `position`. No two shards share a seed.
    pub(super) fn seed(&self, position: u64) -> Draw {
        let place = position.wrapping_mul(self.shard.count).wrapping_add(self.shard.index);
        Draw::Seed(self.seed.rotate_left(40) ^ place)
    }

    pub(super) fn draw(&self, draws: &[Draw]) -> Result<Vec<Drawn>> {
        let request = |draw: &Draw| {
            let (tag, words) = match draw {
                Draw::Seed(seed) => (b's', std::slice::from_ref(seed)),
                Draw::Picks(picks) => (b'p', &picks[..]),
            };
            Vec::from_iter([tag].into_iter().chain(words.iter().flat_map(|w| w.to_le_bytes())))
        };
        let replies = self.code.replies(&draws.iter().map(request).collect(), 2 * draws.len())?;
        let drawn = |index: usize| {
            let picks = replies[2 * index + 1].as_chunks().0.iter().copied();
            let input = self.as_given(&replies[2 * index]).into();
            Drawn { input, picks: picks.map(u64::from_le_bytes).collect() }
        };
        Ok((0..draws.len()).map(drawn).collect())
    }

    /// A generated input ends in a newline, as a stored one does.
    fn as_given<'i>(&self, input: &'i [u8]) -> Cow<'i, [u8]> {
        if self.code.config.verbatim || input.is_empty() || input.ends_with(b"\n") {
            return input.into();
        }
        [input, b"\n"].concat().into()
    }
}
