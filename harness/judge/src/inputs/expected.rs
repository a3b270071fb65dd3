//! The reference's outputs in the cache, as a chain of chunks that each start where the last
//! ended. While the chain lasts, neither the generator nor the reference runs.

use super::chunk::Chunk;
use crate::cache::{Cache, Key};
use crate::exec::{Frames, put_frame};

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

    /// Counts a chunk into the chain, if there is room. The slow part is left to the caller, so
    /// that other workers need not wait for it.
    pub fn writer<'c>(&mut self, chunk: &'c Chunk) -> Option<impl FnOnce() + use<'a, 'c>> {
        self.bytes += chunk.size();
        let (cache, key) = (self.cache, Key::of((self.key, chunk.start)));
        (self.bytes < MOST_BYTES).then_some(move || {
            let mut link = Vec::with_capacity(chunk.size());
            for (input, expected) in chunk.inputs.iter().zip(chunk.expected.iter()) {
                put_frame(&mut link, input);
                put_frame(&mut link, expected);
            }
            cache.put_bytes(key, &link);
        })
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
