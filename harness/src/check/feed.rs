//! Generated inputs in their one fixed order, handed out in chunks.
//!
//! The reference's outputs are banked in the cache, as a chain of chunks that each start where
//! the last ended. While the chain lasts, neither the generator nor the reference runs.

use std::borrow::Cow;

use anyhow::Result;

use super::deck::Deck;
use super::{Question, Trial};
use crate::cache::Key;
use crate::exec::{Draw, Frames, Role};

/// About the most bytes of inputs and outputs in a chunk.
pub const CHUNK_BYTES: usize = 2 << 20;
/// Where banking stops, so that the cache stays modest.
const MOST_BANKED: usize = 128 << 20;

#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Stream {
    Domain,
    Random,
}

/// Consecutive inputs of a stream, and as many of their expected outputs as are known.
#[derive(Default)]
pub struct Chunk {
    pub start: u64,
    pub inputs: Frames,
    pub expected: Frames,
}

pub struct Feed<'a> {
    trial: &'a Trial<'a>,
    pub stream: Stream,
    pub key: Key,
    /// The position of the next input.
    pub position: u64,
    /// The current link of the chain: inputs and outputs in turn. `None` past its end.
    banked: Option<Frames>,
    banked_taken: usize,
    bytes: usize,
    deck: Option<Deck>,
    drawn: u64,
}

impl Chunk {
    pub fn question(&self, index: usize) -> Question<'_> {
        Question { input: &self.inputs[index], expected: &self.expected[index] }
    }

    pub fn end(&self) -> u64 {
        self.start + self.inputs.len() as u64
    }
}

impl<'a> Feed<'a> {
    pub fn new(trial: &'a Trial, stream: Stream) -> Self {
        let code =
            if stream == Stream::Domain { &trial.puzzle.domain } else { &trial.puzzle.random };
        let reference = trial.reference.as_ref().map(|reference| reference.key);
        let plan = trial.plan;
        let key = trial.key((stream, code, reference, plan.shard(), plan.seed, trial.can_batch()));
        let banked = (!trial.checker.rerun).then(Frames::default);
        Self {
            trial,
            stream,
            key,
            position: 0,
            banked,
            banked_taken: 0,
            bytes: 0,
            deck: None,
            drawn: 0,
        }
    }

    /// The size of the whole domain.
    pub fn domain_size(&mut self) -> Result<u64> {
        let (trial, key) = (self.trial, self.trial.key(("size", &self.trial.puzzle.domain)));
        if let Some(size) = trial.recall(key) {
            return Ok(size);
        }
        let size = self.deck()?.size;
        trial.remember(key, &size);
        Ok(size)
    }

    pub fn skip_to(&mut self, position: u64) {
        while self.position < position && self.next_banked().is_some() {}
        self.position = position;
    }

    /// Up to `count` inputs; at least one.
    pub fn take(&mut self, count: u64) -> Result<Chunk> {
        let mut chunk = Chunk { start: self.position, ..Chunk::default() };
        let has_room = |chunk: &Chunk| {
            (chunk.inputs.len() as u64) < count
                && chunk.inputs.size() + chunk.expected.size() < CHUNK_BYTES
        };
        while has_room(&chunk)
            && let Some(question) = self.next_banked()
        {
            chunk.inputs.push(question.input);
            chunk.expected.push(question.expected);
        }
        if chunk.inputs.is_empty() && self.stream == Stream::Random {
            let seeds: Vec<_> =
                (chunk.start..chunk.start + count).map(|at| self.trial.seed(at)).collect();
            let drawn = self.trial.helper(Role::Random)?.draw(&seeds)?;
            chunk.inputs = drawn.iter().map(|drawn| self.trial.as_given(&drawn.input)).collect();
        } else if chunk.inputs.is_empty() {
            for _ in self.drawn..chunk.start {
                self.deck()?.draw()?;
            }
            let deck = self.deck()?;
            while has_room(&chunk) {
                chunk.inputs.push(deck.draw()?);
            }
            self.drawn = chunk.end();
        }
        self.position = chunk.end();
        Ok(chunk)
    }

    /// Where to bank a chunk whose outputs are new, if there is room.
    pub fn bank_key(&mut self, chunk: &Chunk) -> Option<Key> {
        self.bytes += chunk.inputs.size() + chunk.expected.size();
        (self.bytes < MOST_BANKED).then(|| self.link(chunk.start))
    }

    fn link(&self, position: u64) -> Key {
        Key::of((self.key, position))
    }

    fn next_banked(&mut self) -> Option<Question<'_>> {
        if self.banked_taken == self.banked.as_ref()?.len() {
            let link = self.trial.checker.builder.cache.get_bytes(self.link(self.position));
            self.bytes += link.as_ref().map_or(0, Vec::len);
            (self.banked, self.banked_taken) = (link.and_then(Frames::parse), 0);
        }
        let (banked, at) = (self.banked.as_ref()?, self.banked_taken);
        self.banked_taken += 2;
        self.position += 1;
        Some(Question { input: &banked[at], expected: &banked[at + 1] })
    }

    fn deck(&mut self) -> Result<&mut Deck> {
        match &mut self.deck {
            Some(deck) => Ok(deck),
            empty => Ok(empty.insert(Deck::deal(self.trial)?)),
        }
    }
}

impl Trial<'_> {
    pub(super) fn bank(&self, key: Key, chunk: &Chunk) {
        let link: Frames =
            chunk.inputs.iter().zip(chunk.expected.iter()).flat_map(<[_; 2]>::from).collect();
        self.checker.builder.cache.put_bytes(key, link.encoded_from(0));
    }

    /// What `random.rs` is given for the input at `position`. No two shards share a seed.
    pub(super) fn seed(&self, position: u64) -> Draw {
        let shard = self.plan.shard();
        Draw::Seed(
            self.plan.seed.rotate_left(40)
                ^ position.wrapping_mul(shard.count).wrapping_add(shard.index),
        )
    }

    /// A generated input ends in a newline, as a stored one does.
    pub(super) fn as_given<'i>(&self, input: &'i [u8]) -> Cow<'i, [u8]> {
        if self.puzzle.config.verbatim || input.is_empty() || input.ends_with(b"\n") {
            return input.into();
        }
        [input, b"\n"].concat().into()
    }
}
