//! Every expression up to some length that no other makes redundant.

use super::Variable;
use super::bucket::{Bucket, Id, Term};
use super::operator::Precedence;
use super::slot::OperandSlot;
use super::spelling::Spelling;
use super::typing::TypeKind;
use super::word::Word;

/// The buckets of one length, by kind and then by precedence.
pub type Level<W> = [[Option<Bucket<W>>; Precedence::ALL.len()]; TypeKind::ALL.len()];

pub struct TermTable<W> {
    /// From length 1 up.
    pub levels: Vec<Level<W>>,
}

impl<W> Default for TermTable<W> {
    fn default() -> Self {
        Self { levels: Vec::new() }
    }
}

impl<W: Word> TermTable<W> {
    /// The greatest length stored.
    pub fn length(&self) -> usize {
        self.levels.len()
    }

    pub fn holds(&self, slot: &OperandSlot) -> bool {
        slot.length <= self.length()
    }

    /// The buckets in `slot`: none if it is too long to be stored.
    pub fn buckets(&self, slot: &OperandSlot) -> impl Iterator<Item = &Bucket<W>> {
        let level = self.levels.get(slot.length - 1);
        let buckets = level.map(|level| &level[slot.kind as usize][slot.precedences.clone()]);
        buckets.unwrap_or_default().iter().rev().flatten()
    }

    pub fn count(&self, slot: &OperandSlot) -> usize {
        self.buckets(slot).map(|bucket| bucket.entries.len()).sum()
    }

    pub fn spell(&self, term: Term, variables: &[Variable]) -> Spelling {
        let operand = |id| self.spell(self.term(id), variables);
        match term {
            Term::Literal(value) => Spelling::atom(value),
            Term::Variable(index) => Spelling::atom(&variables[index as usize].name),
            Term::Unary(operator, only) => Spelling::operation(operator, operand(only), None),
            Term::Binary(operator, left, right) => {
                Spelling::operation(operator, operand(left), Some(operand(right)))
            }
        }
    }

    fn term(&self, id: Id) -> Term {
        let mut buckets = self.levels.iter().flatten().flatten().flatten();
        let term = buckets.find_map(|bucket| {
            bucket.entries.terms.get(id.0.checked_sub(bucket.first.0)? as usize)
        });
        *term.expect("ids come from this table")
    }
}
