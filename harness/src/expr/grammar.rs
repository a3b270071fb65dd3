//! Which expressions exist.

use std::ops::RangeInclusive;

use super::operator::{Operator, Precedence};
use super::slot::{OperandSlot, Split, divide};
use super::typing::TypeKind::{self, *};
use super::typing::TypingRule;
use super::word::{Width, Word};
use super::{Goal, IntType, Query};

pub struct Grammar<'a, W> {
    pub query: &'a Query,
    max_literal: u32,
    rules: Vec<TypingRule<W>>,
    /// By length, then by the kind of the result.
    splits: Vec<[Vec<Split<W>>; TypeKind::ALL.len()]>,
}

impl<'a, W: Word> Grammar<'a, W> {
    pub fn new(query: &'a Query, max_literal: u32) -> Self {
        let mut grammar = Self { query, max_literal, rules: Vec::new(), splits: Vec::new() };
        let kinds = grammar.kinds();
        for operator in Operator::ALL {
            for (&left, &right) in kinds.iter().flat_map(|l| kinds.iter().map(move |r| (l, r))) {
                let result = grammar.result(operator, left, right);
                if let Some(result) = result.filter(|result| kinds.contains(result)) {
                    let width = grammar.width(left);
                    grammar.rules.push(TypingRule { operator, left, right, result, width });
                }
            }
        }
        grammar
    }

    /// When the query's type is the fallback, inference changes nothing.
    fn infers(&self) -> bool {
        self.query.int_type != IntType::I32
    }

    fn wants_truth(&self) -> bool {
        matches!(self.query.goal, Goal::Truths(_))
    }

    /// The kinds that an answer may contain.
    pub fn kinds(&self) -> Vec<TypeKind> {
        let needed = |kind: &TypeKind| match kind {
            Typed | Constant => true,
            Inferred | Fallback | FallbackConstant => self.infers(),
            Truth => self.wants_truth(),
        };
        TypeKind::ALL.into_iter().filter(needed).collect()
    }

    /// The places of whole answers of `length` bytes.
    pub fn answers(&self, length: usize) -> impl Iterator<Item = OperandSlot> {
        let kinds: &[TypeKind] =
            if self.wants_truth() { &[Truth] } else { &[Constant, Typed, Inferred] };
        kinds
            .iter()
            .flat_map(move |&kind| OperandSlot::filling(kind, length, self.query.precedence))
    }

    pub fn width(&self, kind: TypeKind) -> Width<W> {
        match kind {
            Typed | Inferred | Constant => Width::of(self.query.int_type),
            Fallback | FallbackConstant => Width::of(IntType::I32),
            Truth => Width::BOOL,
        }
    }

    fn result(&self, operator: Operator, left: TypeKind, right: TypeKind) -> Option<TypeKind> {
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
    pub fn literals(&self, slot: &OperandSlot) -> Option<RangeInclusive<u32>> {
        let digits = slot.length as u32;
        let first = if digits == 1 { 0 } else { 10u32.checked_pow(digits - 1)? };
        let last = 10u32.checked_pow(digits).map_or(u32::MAX, |next| next - 1);
        let largest = self.width(slot.kind).max().widen().min(self.max_literal.into()) as u32;
        (slot.kind.is_constant() && slot.admits(Precedence::Unary))
            .then_some(first..=last.min(largest))
    }

    /// The indices of the variables in `slot`.
    pub fn variables(&self, slot: &OperandSlot) -> impl Iterator<Item = usize> {
        let fits = slot.kind == Typed && slot.admits(Precedence::Unary);
        let variables = &self.query.variables;
        (0..variables.len()).filter(move |&at| fits && variables[at].name.len() == slot.length)
    }

    /// The operations in `slot`, whose length `extend_to` must have reached.
    pub fn splits(&self, slot: &OperandSlot) -> impl Iterator<Item = &Split<W>> {
        let splits = self.splits[slot.length][slot.kind as usize].iter();
        splits.filter(|split| slot.admits(split.rule.operator.precedence()))
    }

    pub fn extend_to(&mut self, length: usize) {
        for length in self.splits.len()..=length {
            self.splits.push(TypeKind::ALL.map(|kind| {
                let rules = self.rules.iter().filter(|rule| rule.result == kind);
                rules.flat_map(|&rule| divide(rule, length)).collect()
            }));
        }
    }
}
