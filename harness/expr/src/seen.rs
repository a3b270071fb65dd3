//! Which expressions are redundant: those that a stored one can replace anywhere at no cost.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::slot::OperandSlot;
use super::typing::TypeKind;
use super::word::Word;

/// The vectors of values stored so far, by a 64-bit fingerprint. A collision could hide an
/// answer, but not make a wrong one.
#[derive(Default)]
pub struct Seen(HashMap<u64, Best, BuildHasherDefault<Fingerprint>>);

/// The best ways known to write one vector of values.
struct Best {
    shortest: u32,
    tightest: u32,
}

impl Best {
    /// A longer expression is of use only if it saves more in brackets than it costs.
    fn beats(&self, slot: &OperandSlot) -> bool {
        self.shortest as usize + 2 <= slot.length
            || self.tightest as usize >= slot.precedences.start
    }
}

impl Seen {
    /// A hash table is between a half and seven eighths full.
    pub const BYTES_PER_ENTRY: usize = 2 * size_of::<(u64, Best)>();

    pub fn makes_redundant(&self, slot: &OperandSlot, fingerprint: u64) -> bool {
        self.0.get(&fingerprint).is_some_and(|best| best.beats(slot))
    }

    /// Records an expression, and says whether it is worth storing.
    pub fn insert<W: Word>(&mut self, slot: &OperandSlot, values: &[W]) -> bool {
        let (shortest, tightest) = (slot.length as u32, slot.precedences.start as u32);
        let mut useful = true;
        (self.0.entry(fingerprint(slot.kind, values)))
            .and_modify(|best| {
                useful = !best.beats(slot);
                best.tightest = best.tightest.max(tightest);
            })
            .or_insert(Best { shortest, tightest });
        useful
    }
}

pub fn fingerprint<W: Word>(kind: TypeKind, values: &[W]) -> u64 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_add(0x2545_f491_4f6c_dd1d)
    };
    values.iter().fold(mix(!0, kind.index() as u64), |hash, value| {
        let hash = mix(hash, value.widen() as u64);
        if W::BITS > 64 { mix(hash, (value.widen() >> 64) as u64) } else { hash }
    })
}

/// A fingerprint is its own hash.
#[derive(Default)]
struct Fingerprint(u64);

impl Hasher for Fingerprint {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
