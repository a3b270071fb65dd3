//! Consecutive inputs of a stream, and as many of their expected outputs as are known.

use crate::case::{Case, Input};
use crate::exec::Frames;

#[derive(Default)]
pub struct Chunk {
    /// The position of the first input.
    pub start: u64,
    pub inputs: Frames,
    pub expected: Frames,
}

impl Chunk {
    /// About the most bytes of inputs and outputs in one.
    pub const BYTES: usize = 2 << 20;

    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let pairs = self.inputs.iter().zip(self.expected.iter());
        pairs.map(|(input, expected)| Case::new(Input::unpack(input), expected))
    }

    pub fn end(&self) -> u64 {
        self.start + self.inputs.len() as u64
    }

    pub fn size(&self) -> usize {
        self.inputs.size() + self.expected.size()
    }
}
