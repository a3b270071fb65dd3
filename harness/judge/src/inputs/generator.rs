//! A puzzle's `domain.rs`, `random.rs` or `inputs`, as a source of inputs.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, ensure};
use bytesize::ByteSize;

use super::shard::Shard;
use crate::cache::Key;
use crate::case::Input;
use crate::derive::Deriver;
use crate::exec::Frames;
use crate::puzzle_code::{CodeRole, PuzzleCode};
use crate::tools::Tools;
use crate::visible::thousands;
use crate::workspace::{MAX_DOMAIN, Puzzle};

const MOST_BYTES: ByteSize = ByteSize::gib(1);

pub struct Generator<'a> {
    pub(super) tools: &'a Tools,
    puzzle: &'a Puzzle,
    /// `None` for `inputs`.
    code: Option<PuzzleCode<'a>>,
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
        let code = |(role, code): (_, &'a Option<_>)| {
            Some(Some(PuzzleCode::new(tools, &puzzle.config, code.as_ref()?, role)))
        };
        let stated = puzzle.stated_domain().map(|_| None);
        let all = stated.into_iter().chain(files.into_iter().filter_map(code));
        all.map(|code| Self { tools, puzzle, code, shard, seed }).collect()
    }

    pub fn is_domain(&self) -> bool {
        self.code.as_ref().is_none_or(|code| code.role == CodeRole::Domain)
    }

    /// Identifies its inputs and their order.
    pub(super) fn key(&self) -> Key {
        let origin = match &self.code {
            Some(code) => Key::of((code.role, code.code)),
            None => Key::of((&self.puzzle.config.inputs, &self.puzzle.cases)),
        };
        Key::of((origin, self.shard, self.seed))
    }

    pub(super) fn broken(&self, cause: &str) -> anyhow::Error {
        match &self.code {
            Some(code) => code.broken(cause, b""),
            None => anyhow!(
                "cases/{}/puzzle.toml: `inputs` is unusable: {cause}; change it",
                self.puzzle.name
            ),
        }
    }

    /// Streams this shard of a domain for as long as `wants_more` agrees. Returns how many inputs
    /// were listed, in any shard.
    pub(super) fn list(&self, wants_more: &mut dyn FnMut(&[u8]) -> Result<bool>) -> Result<u64> {
        let too_large = || {
            let most = format!("{} inputs or {MOST_BYTES}", thousands(MAX_DOMAIN));
            self.broken(&format!(
                "its domain passes the limit of {most}, and belongs in a random.rs"
            ))
        };
        let (mut size, mut bytes) = (0, 0);
        let mut take = |input: &[u8]| {
            let is_ours = self.shard.holds(size);
            (size, bytes) = (size + 1, bytes + input.len() as u64);
            ensure!(size <= MAX_DOMAIN && bytes <= MOST_BYTES.0, too_large());
            if size % 65_536 == 0 {
                self.tools.cancel.check()?;
                self.tools.progress("listing the domain", size, None);
            }
            if is_ours { wants_more(&self.as_given(input)) } else { Ok(true) }
        };
        if let Some(code) = &self.code {
            let mut is_first = true;
            code.ask(&Frames::default(), &mut |reply| {
                // The first reply is how many inputs there are at least.
                if std::mem::take(&mut is_first) {
                    ensure!(u64::from_le_bytes(reply.try_into()?) <= MAX_DOMAIN, too_large());
                    return Ok(true);
                }
                take(reply)
            })?;
        } else {
            let deriver = Deriver::new(self.puzzle, self.puzzle.reference(), false);
            let deriver = deriver
                .with_context(|| self.broken("no small case shows how to write an input"))?;
            for input in deriver.legal_inputs() {
                if !take(&input)? {
                    break;
                }
            }
        }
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
        let code = self.code.as_ref().expect("only `random.rs` is drawn from");
        let replies = code.replies(&draws.iter().map(request).collect(), 2 * draws.len())?;
        let drawn = |index: usize| {
            let picks = replies[2 * index + 1].as_chunks().0.iter().copied();
            let input = self.as_given(&replies[2 * index]).into();
            Drawn { input, picks: picks.map(u64::from_le_bytes).collect() }
        };
        Ok((0..draws.len()).map(drawn).collect())
    }

    /// A generated input ends in a newline, as a stored one does.
    fn as_given<'i>(&self, input: &'i [u8]) -> Cow<'i, [u8]> {
        let is_text = !self.puzzle.config.verbatim && Input::unpack(input).args.is_none();
        if !is_text || input.is_empty() || input.ends_with(b"\n") {
            return input.into();
        }
        [input, b"\n"].concat().into()
    }
}
