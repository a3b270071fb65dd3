//! The places in an expression, and the ways to divide a length between operands.

use std::ops::Range;

use super::operator::Precedence;
use super::typing::{TypeKind, TypingRule};
use super::word::Word;

/// A set of expressions that can stand in one place.
#[derive(Clone, Debug)]
pub struct OperandSlot {
    pub kind: TypeKind,
    /// Without the brackets that the place may add.
    pub length: usize,
    /// With them.
    pub bytes: usize,
    /// Indices into `Precedence::ALL`.
    pub precedences: Range<usize>,
}

impl OperandSlot {
    pub fn bare(kind: TypeKind, length: usize, precedences: Range<usize>) -> Self {
        Self { kind, length, bytes: length, precedences }
    }

    /// The expressions that take `bytes` where `loosest` needs no brackets: first those that go
    /// bare, then those in brackets.
    pub fn filling(
        kind: TypeKind,
        bytes: usize,
        loosest: Precedence,
    ) -> impl Iterator<Item = Self> {
        let bare = Self::bare(kind, bytes, loosest as usize..Precedence::ALL.len());
        let bracketed = (bytes >= "(a+b)".len() && loosest > Precedence::LOOSEST).then(|| Self {
            kind,
            length: bytes - 2,
            bytes,
            precedences: 0..loosest as usize,
        });
        [bare].into_iter().chain(bracketed)
    }

    pub fn admits(&self, precedence: Precedence) -> bool {
        self.precedences.contains(&(precedence as usize))
    }
}

/// One way to build expressions of some length.
#[derive(Clone, Debug)]
pub struct Split<W> {
    pub rule: TypingRule<W>,
    pub left: OperandSlot,
    pub right: Option<OperandSlot>,
}

/// Every way for the operands of `rule` to take `room` bytes, or one more if a bracket `drops_space`.
pub fn divide<W: Word>(rule: TypingRule<W>, room: usize, drops_space: bool) -> Vec<Split<W>> {
    let operator = rule.operator;
    let lefts = |length| OperandSlot::filling(rule.left, length, operator.left_precedence());
    if operator.is_unary() {
        let bare = lefts(room).take(1).filter(|_| room > 0);
        let bracketed = lefts(room + usize::from(drops_space)).skip(1);
        return bare.chain(bracketed).map(|left| Split { rule, left, right: None }).collect();
    }
    let mut splits = Vec::new();
    for left_length in (1..room).rev() {
        let right_length = room - left_length;
        // `a*b` repeats `b*a`, unless `a` would need brackets. The longer or the variable goes first.
        let is_mirror = operator.commutes()
            && (left_length, rule.right.is_constant()) < (right_length, rule.left.is_constant());
        for mut left in lefts(left_length) {
            if is_mirror {
                if left.length < left.bytes {
                    continue;
                }
                left.precedences.end = operator.right_precedence() as usize;
            }
            let rights =
                OperandSlot::filling(rule.right, right_length, operator.right_precedence());
            splits.extend(rights.map(|right| Split {
                rule,
                left: left.clone(),
                right: Some(right),
            }));
        }
    }
    splits
}
