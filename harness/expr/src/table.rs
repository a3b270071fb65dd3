//! Every expression up to some length that no other makes redundant.

use super::bucket::{Bucket, Entries, Id, Term};
use super::operator::Precedence;
use super::slot::OperandSlot;
use super::typing::TypeKind;
use super::word::Word;

/// Where the buckets of one kind and length are, by precedence.
pub type Level = [Option<u32>; Precedence::ALL.len()];

pub struct TermTable<W> {
    /// In the order of their ids.
    buckets: Vec<Bucket<W>>,
    /// By kind, then from length 1 up.
    levels: [Vec<Level>; TypeKind::COUNT],
    next: Id,
}

impl<W> Default for TermTable<W> {
    fn default() -> Self {
        Self { buckets: Vec::new(), levels: std::array::from_fn(|_| Vec::new()), next: Id(0) }
    }
}

impl<W: Word> TermTable<W> {
    /// The greatest length stored.
    pub fn length(&self, kind: TypeKind) -> usize {
        self.levels[kind.index()].len()
    }

    /// Indexes `entries`, and says where they are, if there are any. A level must name them.
    pub fn add_bucket(&mut self, entries: Entries<W>) -> Option<u32> {
        (entries.len() > 0).then(|| {
            let first = self.next;
            self.next.0 += entries.len() as u32;
            self.buckets.push(Bucket::new(first, entries));
            self.buckets.len() as u32 - 1
        })
    }

    pub fn add_level(&mut self, kind: TypeKind, level: Level) {
        self.levels[kind.index()].push(level);
    }

    pub fn holds(&self, slot: &OperandSlot) -> bool {
        slot.length <= self.length(slot.kind)
    }

    /// The buckets in `slot`: none if it is too long to be stored.
    pub fn buckets(&self, slot: &OperandSlot) -> impl Iterator<Item = &Bucket<W>> {
        let level = self.levels[slot.kind.index()].get(slot.length - 1);
        let places = level.map(|level| &level[slot.precedences.clone()]).unwrap_or_default();
        places.iter().rev().flatten().map(|&place| &self.buckets[place as usize])
    }

    pub fn count(&self, slot: &OperandSlot) -> usize {
        self.buckets(slot).map(|bucket| bucket.entries.len()).sum()
    }

    pub fn term(&self, id: Id) -> Term {
        let bucket = &self.buckets[self.buckets.partition_point(|b| b.first.0 <= id.0) - 1];
        bucket.entries.terms[(id.0 - bucket.first.0) as usize]
    }
}
