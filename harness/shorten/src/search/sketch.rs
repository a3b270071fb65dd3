//! A few bytes that tell how alike two sources are.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::parsed::ParsedSource;

/// A MinHash of a source's pairs of tokens.
#[derive(Clone, Copy, Default)]
pub struct Sketch([u16; 32]);

impl Sketch {
    pub fn of(program: &ParsedSource) -> Self {
        let mut least = [u16::MAX; 32];
        for (one, other) in program.tokens().zip(program.tokens().skip(1)) {
            let mut hasher = DefaultHasher::new();
            (one.text, other.text).hash(&mut hasher);
            let mut random = fastrand::Rng::with_seed(hasher.finish());
            least.iter_mut().for_each(|least| *least = random.u16(..).min(*least));
        }
        Self(least)
    }

    /// From 0 for the same source to 1 for nothing in common.
    pub fn distance(&self, other: &Self) -> f64 {
        self.0.iter().zip(other.0).filter(|(one, other)| **one != *other).count() as f64 / 32.0
    }
}
