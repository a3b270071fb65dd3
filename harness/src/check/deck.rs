//! A domain, shuffled on disk so that any prefix is a fair sample and memory stays small.
//!
//! Each input is dealt to a random pile. The piles are then taken one at a time, and shuffled.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;

use super::Trial;
use crate::exec::{Frames, Role, put_frame};
use crate::visible::thousands;

const PILES: usize = 64;
const MOST_INPUTS: u64 = 50_000_000;
const MOST_BYTES: ByteSize = ByteSize::gib(1);

pub struct Deck {
    /// The size of the whole domain, whatever the shard.
    pub size: u64,
    piles: Vec<File>,
    rng: fastrand::Rng,
    pile: Frames,
    /// What is left of `pile`, last first.
    order: Vec<u32>,
}

impl Deck {
    pub fn deal(trial: &Trial) -> Result<Self> {
        let (generator, cache) = (trial.helper(Role::Domain)?, &trial.checker.builder.cache);
        let too_large = || {
            generator.broken(&format!(
                "its domain passes the limit of {} inputs or {MOST_BYTES}, and belongs in a random.rs",
                thousands(MOST_INPUTS)
            ))
        };
        let new_pile = |_| tempfile::tempfile_in(cache.scratch()).map(BufWriter::new);
        let mut piles = (0..PILES)
            .map(new_pile)
            .collect::<Result<Vec<_>, _>>()
            .with_context(|| cache.unwritable())?;
        let mut rng = fastrand::Rng::with_seed(trial.plan.seed);
        let (shard, mut size, mut bytes, mut frame) = (trial.plan.shard(), 0, 0, Vec::new());
        generator.list(
            |at_least| if at_least > MOST_INPUTS { Err(too_large()) } else { Ok(()) },
            |input| {
                if shard.holds(size) {
                    frame.clear();
                    put_frame(&mut frame, &trial.as_given(input));
                    piles[rng.usize(..PILES)]
                        .write_all(&frame)
                        .with_context(|| cache.unwritable())?;
                }
                (size, bytes) = (size + 1, bytes + input.len() as u64);
                if size % 65_536 == 0 {
                    trial.progress("listing the domain", size, None);
                }
                if size > MOST_INPUTS || bytes > MOST_BYTES.0 { Err(too_large()) } else { Ok(true) }
            },
        )?;
        if size == 0 {
            bail!(generator.broken("it gives no inputs"));
        }
        let piles = piles.into_iter().map(BufWriter::into_inner).collect::<Result<_, _>>();
        let piles = piles.with_context(|| cache.unwritable())?;
        Ok(Self { size, piles, rng, pile: Frames::default(), order: Vec::new() })
    }

    /// The next input. There must be one.
    pub fn draw(&mut self) -> Result<&[u8]> {
        loop {
            if let Some(index) = self.order.pop() {
                return Ok(&self.pile[index as usize]);
            }
            let mut file = self
                .piles
                .pop()
                .context("a domain.rs gave fewer inputs than before; it must not vary")?;
            let mut bytes = Vec::new();
            file.rewind()?;
            file.read_to_end(&mut bytes)?;
            self.pile =
                Frames::parse(bytes).context("a temporary file was cut short; check again")?;
            self.order.extend(0..self.pile.len() as u32);
            self.rng.shuffle(&mut self.order);
        }
    }
}
