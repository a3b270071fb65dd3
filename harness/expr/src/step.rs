//! An operation with one operand missing.

use super::bounds::Bounds;
use super::bucket::Term;
use super::operator::Operator::{self, *};
use super::operator::Side;
use super::rows::Values;
use super::typing::TypingRule;
use super::word::{Width, Word};

#[derive(Clone, Copy)]
pub struct Step<'a, W> {
    pub rule: &'a TypingRule<W>,
    pub hole: Side,
    /// The other operand of a binary operator.
    pub other: Option<&'a Term>,
    pub values: Values<'a, W>,
    /// What the other operand takes, with any brackets.
    pub bytes: usize,
}

/// A value on its way out through the steps, and where it came from.
#[derive(Clone, Copy)]
pub struct Filling<W> {
    pub value: W,
    pub index: u32,
}

impl<'a, W: Word> Step<'a, W> {
    /// A step whose other operand, if it has one, is still to be chosen.
    pub fn new(rule: &'a TypingRule<W>, hole: Side, bytes: usize) -> Self {
        Self { rule, hole, other: None, values: Values(W::ABSENT), bytes }
    }

    /// The result with `value` in the hole, or `None` for a panic or a compile error.
    pub fn apply(&self, value: W, other: W) -> Option<W> {
        let (left, right) = self.hole.arrange(value, other);
        self.rule.apply(left, right)
    }

    /// Replaces each filling by its result, and keeps those within `wanted`, of type `width`.
    /// The search spends most of its time here, so each operator gets a loop of its own.
    pub fn advance(
        &self,
        row: usize,
        fillings: &mut Vec<Filling<W>>,
        width: Width<W>,
        wanted: Bounds<W>,
    ) {
        let (other, own) = (self.values.at(row), self.rule.width);
        let keep = |result: Option<W>| {
            let value = result.unwrap_or(W::ZERO);
            (value, result.is_some() & wanted.contains(width, value))
        };
        macro_rules! loops {
            ($($operator:ident)*) => {
                match (self.rule.operator, self.hole) {$(
                    ($operator, Side::Left) => {
                        sift(fillings, |value| keep($operator.apply(own, value, other)))
                    }
                    ($operator, Side::Right) => {
                        sift(fillings, |value| keep($operator.apply(own, other, value)))
                    }
                )*
                    _ => sift(fillings, |value| keep(self.apply(value, other))),
                }
            };
        }
        loops!(Add Sub Mul Div Rem And Or Xor Shl Shr Greater AtLeast Equal Unequal AndAlso OrElse
               Not Neg)
    }

    /// Whether this step and `outer` could trade places to put the longer operand outside. Only
    /// that order is searched. Next to a constant hole, a swap could make rustc see an overflow.
    pub fn is_out_of_order(&self, outer: &Self) -> bool {
        (self.hole, outer.hole) == (Side::Left, Side::Left)
            && self.rule.operator.swaps_with(outer.rule.operator)
            && self.bytes > outer.bytes
            && !self.rule.left.is_constant()
    }

    /// Whether the step is refused, changes nothing or hides its hole, so that something shorter
    /// does as well.
    pub fn is_pointless(&self, outer: Option<Operator>) -> bool {
        let TypingRule { operator, width, left, right, .. } = *self.rule;
        let value = self.values.at(0);
        match (self.hole, operator) {
            (_, Not | Neg) => outer == Some(operator),
            (_, Cast(_) | Call(_)) => false,
            (Side::Left, _) if !right.is_constant() => false,
            (Side::Right, _) if !left.is_constant() => false,
            (Side::Left, AtLeast) => matches!(self.other, Some(Term::Literal(1..))),
            (_, Greater | AtLeast | Equal | Unequal) | (Side::Right, Sub) => false,
            (Side::Left, Shl | Shr) => value == W::ZERO || self.rule.refuses_amount(value),
            (Side::Left, Div | Rem) | (_, Mul) => value <= W::ONE,
            (_, And | Or) => value == W::ZERO || value == width.mask,
            _ => value == W::ZERO,
        }
    }
}

/// `retain_mut` without a branch, which would be mispredicted about as often as not.
#[inline(always)]
pub fn sift<W: Word>(fillings: &mut Vec<Filling<W>>, next: impl Fn(W) -> (W, bool)) {
    let (all, mut kept) = (fillings.as_mut_slice(), 0);
    for position in 0..all.len() {
        let Filling { value, index } = all[position];
        let (value, keep) = next(value);
        all[kept] = Filling { value, index };
        kept += usize::from(keep);
    }
    fillings.truncate(kept);
}
