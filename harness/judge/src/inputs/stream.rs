//! One generator's inputs in their one fixed order, handed out in chunks.

use std::ops::Range;
use std::sync::Mutex;

use anyhow::Result;

use super::chunk::Chunk;
use super::expected::CachedExpected;
use super::generator::Generator;
use super::shuffled::{Listing, ShuffledDomain};
use crate::cache::Key;

pub struct InputStream<'a> {
    pub generator: &'a Generator<'a>,
    /// Identifies the inputs, their order and their expected outputs.
    pub key: Key,
    /// `None` for `random.rs`.
    listing: Option<Listing>,
    cached: Mutex<CachedExpected<'a>>,
    /// Listed only once the cache runs out.
    domain: Mutex<Option<ShuffledDomain>>,
}

impl<'a> InputStream<'a> {
    /// `oracle` identifies what gives the expected outputs.
    pub fn open(generator: &'a Generator<'a>, oracle: Key) -> Result<Self> {
        let Generator { tools, shard, .. } = generator;
        let key = Key::of((oracle, generator.key()));
        let (mut domain, mut listing) = (None, None);
        if generator.is_domain() {
            listing = tools.recall(key);
            if listing.is_none() {
                // Shards run apart, so each must see for itself that the order holds.
                let first = (shard.count > 1).then(|| ShuffledDomain::new(generator, None));
                let first = first.transpose()?.map(|first| first.listing);
                listing = Some(domain.insert(ShuffledDomain::new(generator, first)?).listing);
                tools.cache.put(key, &listing);
            }
        }
        let key = Key::of((key, listing));
        let cached = CachedExpected::new(&tools.cache, key, !tools.rerun).into();
        Ok(Self { generator, key, listing, cached, domain: domain.into() })
    }

    /// The size of the whole domain, whatever the shard.
    pub fn domain_size(&self) -> Option<u64> {
        self.listing.map(|listing| listing.size)
    }

    /// The inputs at `positions`, or at least the first of them, with their expected outputs if
    /// the cache has them. Reads must go forward.
    pub fn read(&self, positions: Range<u64>) -> Result<Chunk> {
        let count = (positions.end - positions.start) as usize;
        let mut chunk = Chunk { start: positions.start, ..Chunk::default() };
        self.cached.lock().unwrap().fill(&mut chunk, count);
        if !chunk.inputs.is_empty() {
            return Ok(chunk);
        }
        if !self.generator.is_domain() {
            let seeds: Vec<_> = positions.map(|position| self.generator.seed(position)).collect();
            chunk.inputs = self.generator.draw(&seeds)?.iter().map(|drawn| &drawn.input).collect();
            return Ok(chunk);
        }
        let mut domain = self.domain.lock().unwrap();
        let domain = match &mut *domain {
            Some(domain) => domain,
            unlisted => unlisted.insert(ShuffledDomain::new(self.generator, self.listing)?),
        };
        while domain.position < chunk.start {
            domain.take()?;
        }
        while chunk.inputs.len() < count && chunk.size() < Chunk::BYTES {
            chunk.inputs.push(domain.take()?);
        }
        Ok(chunk)
    }

    /// Keeps a chunk's new expected outputs for later runs.
    pub fn cache_expected(&self, chunk: &Chunk) {
        let writer = self.cached.lock().unwrap().writer(chunk);
        if let Some(write) = writer {
            write();
        }
    }
}
