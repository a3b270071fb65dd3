//! The reference's outputs in the cache, as a chain of chunks that each start where the last
//! ended. While the chain lasts, neither the generator nor the reference runs.

use super::chunk::Chunk;
use crate::cache::{Cache, Key};
use crate::case::Case;
use crate::exec::Frames;

/// Where a chain stops growing, so that the cache stays modest.
const MOST_BYTES: usize = 128 << 20;

pub(super) struct CachedExpected<'a> {
    cache: &'a Cache,
    key: Key,
    /// The position of the next input.
    position: u64,
    /// The current link: inputs and outputs in turn. `None` past the chain's end.
    link: Option<Frames>,
    taken: usize,
    bytes: usize,
}

impl<'a> CachedExpected<'a> {
    pub fn new(cache: &'a Cache, key: Key, is_trusted: bool) -> Self {
        Self { cache, key, position: 0, link: is_trusted.then(Frames::default), taken: 0, bytes: 0 }
    }

    /// Fills an empty chunk with up to `count` cases, as far as the chain goes.
    pub fn fill(&mut self, chunk: &mut Chunk, count: usize) {
        while self.position < chunk.start && self.next().is_some() {}
        while chunk.inputs.len() < count
            && chunk.size() < Chunk::BYTES
            && let Some([input, expected]) = self.next()
        {
            chunk.inputs.push(input);
            chunk.expected.push(expected);
        }
    }

    pub fn add(&mut self, chunk: &Chunk) {
        self.bytes += chunk.size();
        if self.bytes < MOST_BYTES {
            let mut link = Frames::default();
            for Case { input, expected, .. } in chunk.cases() {
                link.push(input.text);
                link.push(expected);
            }
            self.cache.put_bytes(Key::of((self.key, chunk.start)), link.encoded_from(0));
        }
    }

    fn next(&mut self) -> Option<[&[u8]; 2]> {
        if self.taken == self.link.as_ref()?.len() {
            let link = self.cache.get_bytes(Key::of((self.key, self.position)));
            self.bytes += link.as_ref().map_or(0, Vec::len);
            (self.link, self.taken) = (link.and_then(Frames::parse), 0);
        }
        let (link, at) = (self.link.as_ref()?, self.taken);
        (self.taken, self.position) = (at + 2, self.position + 1);
        Some([&link[at], &link[at + 1]])
    }
}
