//! An operation with one operand missing.

use super::bounds::Bounds;
use super::grammar::Rule;
use super::lane::{Lane, Width};
use super::operator::Operator::{self, *};
use super::rows::Values;
use super::shelf::Node;

/// Which operand is missing. That of a unary operator is on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy)]
pub struct Step<'a, L> {
    pub rule: &'a Rule<L>,
    pub hole: Side,
    /// The other operand of a binary operator.
    pub other: Option<&'a Node>,
    pub values: Values<'a, L>,
    /// What the other operand takes, with any brackets.
    pub bytes: usize,
}

/// A value on its way out through the steps, and where it came from.
#[derive(Clone, Copy)]
pub struct Candidate<L> {
    pub value: L,
    pub index: u32,
}

impl<'a, L: Lane> Step<'a, L> {
    /// A step whose other operand, if it has one, is still to be chosen.
    pub fn new(rule: &'a Rule<L>, hole: Side, bytes: usize) -> Self {
        Self { rule, hole, other: None, values: Values(L::ABSENT), bytes }
    }

    /// The result with `value` in the hole, or `None` for a panic or a compile error.
    pub fn apply(&self, row: usize, value: L) -> Option<L> {
        match self.hole {
            Side::Left => self.rule.apply(value, self.values.at(row)),
            Side::Right => self.rule.apply(self.values.at(row), value),
        }
    }

    /// Replaces each candidate by its result, and keeps those within `wanted`, of type `width`.
    /// The search spends most of its time here, so each operator gets a loop of its own.
    pub fn advance(
        &self,
        row: usize,
        candidates: &mut Vec<Candidate<L>>,
        width: Width<L>,
        wanted: Bounds<L>,
    ) {
        let (other, own) = (self.values.at(row), self.rule.width);
        let keep = |result: Option<L>| {
            let value = result.unwrap_or(L::ZERO);
            (value, result.is_some() & wanted.contains(width, value))
        };
        macro_rules! loops {
            ($($operator:ident)*) => {
                match (self.rule.operator, self.hole) {$(
                    ($operator, Side::Left) => {
                        sift(candidates, |value| keep($operator.apply(own, value, other)))
                    }
                    ($operator, Side::Right) => {
                        sift(candidates, |value| keep($operator.apply(own, other, value)))
                    }
                )*}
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
        let Rule { operator, width, left, right, .. } = *self.rule;
        if operator.is_unary() {
            return outer == Some(operator);
        }
        let value = self.values.at(0);
        match (self.hole, operator) {
            (Side::Left, _) if !right.is_constant() => false,
            (Side::Right, _) if !left.is_constant() => false,
            (Side::Left, AtLeast) => matches!(self.other, Some(Node::Literal(1..))),
            (_, Greater | AtLeast | Equal | Unequal) | (Side::Right, Sub) => false,
            (Side::Left, Shl | Shr) => value == L::ZERO || self.rule.refuses_amount(value),
            (Side::Left, Div | Rem) | (_, Mul) => value <= L::ONE,
            (_, And | Or) => value == L::ZERO || value == width.mask,
            _ => value == L::ZERO,
        }
    }
}

/// `retain_mut` without a branch, which would be mispredicted about as often as not.
#[inline(always)]
pub fn sift<L: Lane>(candidates: &mut Vec<Candidate<L>>, next: impl Fn(L) -> (L, bool)) {
    let (all, mut kept) = (candidates.as_mut_slice(), 0);
    for position in 0..all.len() {
        let Candidate { value, index } = all[position];
        let (value, keep) = next(value);
        all[kept] = Candidate { value, index };
        kept += usize::from(keep);
    }
    candidates.truncate(kept);
}
