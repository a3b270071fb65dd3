//! A domain, shuffled on disk so that any prefix is a fair sample and memory stays small.
//!
//! Each input goes to a random file. The files are then read one at a time, and shuffled.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufWriter, Read, Seek, Write};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::generator::Generator;
use crate::exec::{Frames, put_frame};

const PARTS: usize = 64;

/// Enough to tell whether a domain gives the same inputs again, in the same order.
#[derive(Clone, Copy, Hash, PartialEq, Serialize, Deserialize)]
pub(super) struct Listing {
    /// Of the whole domain, whatever the shard.
    pub size: u64,
    digest: u64,
}

pub(super) struct ShuffledDomain {
    pub listing: Listing,
    /// How many inputs have been taken.
    pub position: u64,
    parts: Vec<File>,
    rng: fastrand::Rng,
    part: Frames,
    /// What is left of `part`, last first.
    order: Vec<u32>,
}

impl ShuffledDomain {
    /// Positions in a proof mean something only if the domain lists itself as it did `before`.
    pub fn new(generator: &Generator, before: Option<Listing>) -> Result<Self> {
        let cache = &generator.tools.cache;
        let new_part = |_| tempfile::tempfile_in(cache.scratch()).map(BufWriter::new);
        let parts: Result<Vec<_>, _> = (0..PARTS).map(new_part).collect();
        let mut parts = parts.with_context(|| cache.unwritable())?;
        let (mut rng, mut frame) = (fastrand::Rng::with_seed(generator.seed), Vec::new());
        let mut digest = DefaultHasher::new();
        let size = generator.list(&mut |input| {
            frame.clear();
            put_frame(&mut frame, input);
            digest.write(&frame);
            parts[rng.usize(..PARTS)].write_all(&frame).with_context(|| cache.unwritable())?;
            Ok(true)
        })?;
        ensure!(size > 0, generator.broken("it gives no inputs"));
        let listing = Listing { size, digest: digest.finish() };
        let varies = "its inputs or their order change from run to run, as a `HashSet`'s do";
        ensure!(before.is_none_or(|before| before == listing), generator.broken(varies));
        let parts = parts.into_iter().map(BufWriter::into_inner).collect::<Result<_, _>>();
        let parts = parts.with_context(|| cache.unwritable())?;
        Ok(Self { listing, position: 0, parts, rng, part: Frames::default(), order: Vec::new() })
    }

    /// The next input. There must be one.
    pub fn take(&mut self) -> Result<&[u8]> {
        loop {
            if let Some(index) = self.order.pop() {
                self.position += 1;
                return Ok(&self.part[index as usize]);
            }
            let file = self.parts.pop();
            let mut file = file.context("a temporary file was cut short; check again")?;
            let mut bytes = Vec::new();
            file.rewind()?;
            file.read_to_end(&mut bytes)?;
            self.part =
                Frames::parse(bytes).context("a temporary file was cut short; check again")?;
            self.order.extend(0..self.part.len() as u32);
            self.rng.shuffle(&mut self.order);
        }
    }
}
