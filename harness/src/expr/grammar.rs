//! Which expressions exist: the typing rules, and the lints that refuse a constant.

use std::ops::RangeInclusive;

use super::lane::{Lane, Width};
use super::operator::{Operator, Precedence};
use super::slot::{Slot, Split, divide};
use super::{Goal, IntType, Question};

/// What rustc knows of an expression before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A variable gives it the question's type: `n+1`.
    Typed,
    /// Its surroundings give it the question's type: `1<<n` in `n+(1<<n)`.
    Inferred,
    /// As `Inferred`, and free of variables, so rustc checks it for overflow.
    Constant,
    /// Nothing gives it a type, so it is `i32`: `1<<n` in `n>>(1<<n)` or in `1<<n>9`.
    Fallback,
    /// As `Fallback`, and free of variables.
    FallbackConstant,
    Truth,
}

use Kind::*;

impl Kind {
    pub const ALL: [Self; 6] = [Typed, Inferred, Constant, Fallback, FallbackConstant, Truth];

    pub fn is_constant(self) -> bool {
        matches!(self, Constant | FallbackConstant)
    }

    /// The kind of `self + other`.
    fn unify(self, other: Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Typed, Inferred | Constant) | (Inferred | Constant, Typed) => Some(Typed),
            (Inferred, Constant) | (Constant, Inferred) => Some(Inferred),
            (Fallback, FallbackConstant) | (FallbackConstant, Fallback) => Some(Fallback),
            _ => None,
        }
    }
}

/// An operator with the kinds of its operands. A unary operator has only `left`.
#[derive(Clone, Copy, Debug)]
pub struct Rule<L> {
    pub operator: Operator,
    pub left: Kind,
    pub right: Kind,
    pub result: Kind,
    /// The type of `left`.
    pub width: Width<L>,
}

impl<L: Lane> Rule<L> {
    /// The result, or `None` if the program would panic or rustc would refuse it.
    #[inline(always)]
    pub fn apply(&self, left: L, right: L) -> Option<L> {
        let result = self.operator.apply(self.width, left, right)?;
        let refused = self.refuses_amount(right)
            || self.result.is_constant()
                && self.operator.overflowed(self.width, left, right, result);
        (!refused).then_some(result)
    }

    /// Shifts are masked at run time, but a constant amount must be in range.
    pub fn refuses_amount(&self, amount: L) -> bool {
        self.operator.is_shift()
            && self.right.is_constant()
            && amount.widen() >= self.width.bits as u128
    }
}

pub struct Grammar<'a, L> {
    pub question: &'a Question,
    max_literal: u32,
    rules: Vec<Rule<L>>,
    /// By length, then by the kind of the result.
    splits: Vec<[Vec<Split<L>>; Kind::ALL.len()]>,
}

impl<'a, L: Lane> Grammar<'a, L> {
    pub fn new(question: &'a Question, max_literal: u32) -> Self {
        let mut grammar = Self { question, max_literal, rules: Vec::new(), splits: Vec::new() };
        let kinds = grammar.kinds();
        for operator in Operator::ALL {
            for (&left, &right) in kinds.iter().flat_map(|l| kinds.iter().map(move |r| (l, r))) {
                let result = grammar.result(operator, left, right);
                if let Some(result) = result.filter(|result| kinds.contains(result)) {
                    let width = grammar.width(left);
                    grammar.rules.push(Rule { operator, left, right, result, width });
                }
            }
        }
        grammar
    }

    /// When the question's type is the fallback, inference changes nothing.
    fn infers(&self) -> bool {
        self.question.int_type != IntType::I32
    }

    fn wants_truth(&self) -> bool {
        matches!(self.question.goal, Goal::Truths(_))
    }

    /// The kinds that an answer may contain.
    pub fn kinds(&self) -> Vec<Kind> {
        let needed = |kind: &Kind| match kind {
            Typed | Constant => true,
            Inferred | Fallback | FallbackConstant => self.infers(),
            Truth => self.wants_truth(),
        };
        Kind::ALL.into_iter().filter(needed).collect()
    }

    /// The places of whole answers of `length` bytes.
    pub fn answers(&self, length: usize) -> impl Iterator<Item = Slot> {
        let kinds: &[Kind] =
            if self.wants_truth() { &[Truth] } else { &[Constant, Typed, Inferred] };
        kinds.iter().flat_map(move |&kind| Slot::filling(kind, length, self.question.precedence))
    }

    pub fn width(&self, kind: Kind) -> Width<L> {
        match kind {
            Typed | Inferred | Constant => Width::of(self.question.int_type),
            Fallback | FallbackConstant => Width::of(IntType::I32),
            Truth => Width::BOOL,
        }
    }

    fn result(&self, operator: Operator, left: Kind, right: Kind) -> Option<Kind> {
        // Neither a shift amount nor a comparison takes a type from its surroundings.
        let stands_alone = |kind| !self.infers() || !matches!(kind, Inferred | Constant);
        match operator.precedence() {
            Precedence::Unary => {
                let exists = operator == Operator::Not || self.width(left).is_signed();
                (exists && left == right).then_some(left)
            }
            Precedence::Shift if left == Truth || right == Truth || !stands_alone(right) => None,
            Precedence::Shift => Some(match left {
                _ if right.is_constant() => left,
                Constant if self.infers() => Inferred,
                Constant => Typed,
                FallbackConstant => Fallback,
                _ => left,
            }),
            Precedence::Product | Precedence::Sum => left.unify(right).filter(|&k| k != Truth),
            Precedence::BitAnd | Precedence::BitXor | Precedence::BitOr => left.unify(right),
            Precedence::Comparison => left.unify(right).filter(|&k| stands_alone(k)).map(|_| Truth),
            Precedence::AndAlso | Precedence::OrElse => left.unify(right).filter(|&k| k == Truth),
        }
    }

    /// The literals in `slot`. `-128` is not missed for `i8`: `!127` is as short.
    pub fn literals(&self, slot: &Slot) -> Option<RangeInclusive<u32>> {
        let digits = slot.length as u32;
        let first = if digits == 1 { 0 } else { 10u32.checked_pow(digits - 1)? };
        let last = 10u32.checked_pow(digits).map_or(u32::MAX, |next| next - 1);
        let largest = self.width(slot.kind).max().widen().min(self.max_literal.into()) as u32;
        (slot.kind.is_constant() && slot.admits(Precedence::Unary))
            .then_some(first..=last.min(largest))
    }

    /// The indices of the variables in `slot`.
    pub fn variables(&self, slot: &Slot) -> impl Iterator<Item = usize> {
        let fits = slot.kind == Typed && slot.admits(Precedence::Unary);
        let variables = &self.question.variables;
        (0..variables.len()).filter(move |&at| fits && variables[at].name.len() == slot.length)
    }

    /// The operations in `slot`, whose length `extend_to` must have reached.
    pub fn splits(&self, slot: &Slot) -> impl Iterator<Item = &Split<L>> {
        let splits = self.splits[slot.length][slot.kind as usize].iter();
        splits.filter(|split| slot.admits(split.rule.operator.precedence()))
    }

    pub fn extend_to(&mut self, length: usize) {
        for length in self.splits.len()..=length {
            self.splits.push(Kind::ALL.map(|kind| {
                let rules = self.rules.iter().filter(|rule| rule.result == kind);
                rules.flat_map(|&rule| divide(rule, length)).collect()
            }));
        }
    }
}
