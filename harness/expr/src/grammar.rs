//! Which expressions exist for a query, and how long each part counts.

use std::ops::RangeInclusive;

use super::method::Method;
use super::operator::{Operator, Precedence};
use super::slot::{OperandSlot, Split, divide};
use super::typing::{Origin, TypeKind, TypingRule};
use super::word::{Width, Word};
use super::{IntType, Query, ValueType};

/// Longer than any expression, with room to add.
const NEVER: usize = 1 << 20;

/// How an expression's length is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pricing {
    Bytes,
    /// A name, a cast or a method counts as little as an operator, and brackets around the whole
    /// count nothing. That reaches `n.count_ones()%2<1` as soon as `n*n%2<1`.
    Discounted,
}

impl Pricing {
    /// What an operator adds to its operands.
    fn of(self, operator: Operator) -> usize {
        match (self, operator) {
            (Self::Bytes, Operator::Cast(target)) => " as ".len() + target.name().len(),
            (Self::Bytes, Operator::Call(method)) => ".()".len() + method.name().len(),
            (Self::Discounted, Operator::Cast(_)) => 1,
            (Self::Discounted, Operator::Call(_)) => 2,
            _ => operator.symbol().len(),
        }
    }

    /// Whether the operator costs a byte less after a bracket, as in `(n+1)as u8`.
    fn drops_space(self, operator: Operator) -> bool {
        self == Self::Bytes && matches!(operator, Operator::Cast(_))
    }
}

pub struct Grammar<W> {
    pricing: Pricing,
    max_literal: u32,
    /// The kind, the length and the precedence of each variable.
    variables: Vec<(TypeKind, usize, Precedence)>,
    pub rules: Vec<TypingRule<W>>,
    /// The kinds that an answer may contain.
    pub kinds: Vec<TypeKind>,
    /// By kind: at least how long an expression is, and how much more an answer that holds it.
    shortest: [usize; TypeKind::COUNT],
    surplus: [usize; TypeKind::COUNT],
    /// By kind, then by length.
    splits: [Vec<Vec<Split<W>>>; TypeKind::COUNT],
}

impl<W: Word> Grammar<W> {
    /// The expressions of the kinds `roots`. They cast only to the types of those and of variables.
    pub fn new(query: &Query, roots: &[TypeKind], pricing: Pricing, max_literal: u32) -> Self {
        let variables: Vec<_> = (query.variables.iter())
            .map(|variable| {
                let kind = TypeKind::typed(variable.value_type);
                match pricing {
                    Pricing::Bytes => (kind, variable.name.len(), variable.precedence),
                    Pricing::Discounted => (kind, 1, Precedence::Postfix),
                }
            })
            .collect();
        let kinds = roots.iter().chain(variables.iter().map(|(kind, ..)| kind));
        let named = distinct(kinds.map(|kind| kind.value_type));
        let implied = [IntType::I32.into(), IntType::U32.into(), ValueType::Bool];
        let types = distinct(named.iter().copied().chain(implied));
        let mut grammar = Self {
            pricing,
            max_literal,
            variables,
            rules: Vec::new(),
            kinds: types.into_iter().flat_map(TypeKind::all_of).collect(),
            shortest: [NEVER; _],
            surplus: [NEVER; _],
            splits: std::array::from_fn(|_| Vec::new()),
        };
        grammar.add_rules(&named);
        grammar.measure(roots);
        grammar
    }

    fn add_rules(&mut self, named: &[ValueType]) {
        let casts = named.iter().filter_map(|named| named.integer()).map(Operator::Cast);
        // Inference cannot change an `i32`, so one kind does for both, with half the rules. Only a
        // method tells them apart, and at full price few are within reach.
        let merges = self.pricing == Pricing::Bytes && named.contains(&IntType::I32.into());
        for operator in
            Operator::SYMBOLS.into_iter().chain(casts).chain(Method::ALL.map(Operator::Call))
        {
            for (&left, &right) in
                self.kinds.iter().flat_map(|l| self.kinds.iter().map(move |r| (l, r)))
            {
                let id = self.rules.len() as u16;
                let Some(mut rule) = TypingRule::new(id, left, operator, right) else { continue };
                let TypeKind { value_type, origin } = &mut rule.result;
                if merges && *value_type == IntType::I32.into() && *origin == Origin::Inferred {
                    *origin = Origin::Typed;
                }
                self.rules.push(rule);
            }
        }
    }

    /// Works out `shortest` and `surplus`, and drops the kinds that no answer can contain.
    fn measure(&mut self, roots: &[TypeKind]) {
        let Self { shortest, surplus, pricing, .. } = self;
        let lower = |known: &mut usize, bound: usize| *known = bound.min(*known);
        let literals = self.kinds.iter().filter(|kind| kind.is_constant()).map(|&kind| (kind, 1));
        for (kind, length) in
            literals.chain(self.variables.iter().map(|&(kind, length, _)| (kind, length)))
        {
            lower(&mut shortest[kind.index()], length);
        }
        roots.iter().for_each(|root| surplus[root.index()] = 0);
        let mut before = None;
        while before.replace((*shortest, *surplus)) != Some((*shortest, *surplus)) {
            for &TypingRule { operator, left, right, result, .. } in &self.rules {
                let [left, right, result] = [left, right, result].map(TypeKind::index);
                let own = pricing.of(operator) - usize::from(pricing.drops_space(operator));
                let (first, outside) = (shortest[left], surplus[result] + own);
                let second = if operator.is_unary() { 0 } else { shortest[right] };
                lower(&mut shortest[result], own + first + second);
                lower(&mut surplus[left], outside + second);
                lower(&mut surplus[right], outside + first);
            }
        }
        self.kinds.retain(|kind| shortest[kind.index()] + surplus[kind.index()] < NEVER);
    }

    /// The longest that a part of this kind can be in an answer of `length`.
    pub fn room(&self, kind: TypeKind, length: usize) -> usize {
        length.saturating_sub(self.surplus[kind.index()])
    }

    /// The places of whole answers of one kind and `length` that must bind as tightly as `loosest`.
    pub fn answers(
        &self,
        kind: TypeKind,
        length: usize,
        loosest: Precedence,
    ) -> impl Iterator<Item = OperandSlot> {
        let loosest = if self.pricing == Pricing::Bytes { loosest } else { Precedence::LOOSEST };
        OperandSlot::filling(kind, length, loosest).filter(|slot| self.can_fill(slot))
    }

    fn can_fill(&self, slot: &OperandSlot) -> bool {
        slot.length >= self.shortest[slot.kind.index()]
    }

    /// The literals in `slot`. `-128` is not missed for `i8`: `!127` is as short.
    pub fn literals(&self, slot: &OperandSlot) -> Option<RangeInclusive<u32>> {
        let digits = slot.length as u32;
        let first = if digits == 1 { 0 } else { 10u32.checked_pow(digits - 1)? };
        let last = 10u32.checked_pow(digits).map_or(u32::MAX, |next| next - 1);
        let largest = Width::<W>::of(slot.kind.value_type).max().widen();
        let largest = largest.min(self.max_literal.into()) as u32;
        (slot.kind.is_constant() && slot.admits(Precedence::Postfix))
            .then_some(first..=last.min(largest))
    }

    /// The indices of the variables in `slot`.
    pub fn variables(&self, slot: &OperandSlot) -> impl Iterator<Item = usize> {
        (0..self.variables.len()).filter(move |&at| {
            let (kind, length, precedence) = self.variables[at];
            (kind, length) == (slot.kind, slot.length) && slot.admits(precedence)
        })
    }

    /// The operations in `slot`, which must fit in the answers that `extend_to` was last given.
    pub fn splits(&self, slot: &OperandSlot) -> impl Iterator<Item = &Split<W>> {
        let splits = self.splits[slot.kind.index()][slot.length].iter();
        splits.filter(|split| slot.admits(split.rule.operator.precedence()))
    }

    pub fn extend_to(&mut self, answer_length: usize) {
        for &kind in &self.kinds {
            for length in self.splits[kind.index()].len()..=self.room(kind, answer_length) {
                let rules = self.rules.iter().filter(|rule| rule.result == kind);
                let splits = rules.flat_map(|&rule| {
                    let room = length.saturating_sub(self.pricing.of(rule.operator));
                    divide(rule, room, self.pricing.drops_space(rule.operator))
                });
                let splits = splits.filter(|split| {
                    self.can_fill(&split.left) && split.right.iter().all(|slot| self.can_fill(slot))
                });
                let splits = splits.collect();
                self.splits[kind.index()].push(splits);
            }
        }
    }
}

fn distinct(types: impl Iterator<Item = ValueType>) -> Vec<ValueType> {
    let mut types: Vec<_> = types.collect();
    types.sort_by_key(|value_type| value_type.index());
    types.dedup();
    types
}
