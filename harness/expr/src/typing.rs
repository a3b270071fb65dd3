//! What rustc knows of an expression's type, and the lints that refuse a constant.

use super::operator::{Operator, Precedence};
use super::word::{Width, Word};
use super::{IntType, ValueType};

/// Where an expression gets its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// From a variable or a cast: `n+1`.
    Typed,
    /// From its surroundings: `1<<n` in `n+(1<<n)`. Where they give none it is `i32`: `1<<n>9`.
    Inferred,
    /// As `Inferred`, and it is free of variables, so rustc checks it for overflow.
    Constant,
}

use Origin::*;

/// What rustc knows of an expression before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeKind {
    pub value_type: ValueType,
    pub origin: Origin,
}

impl TypeKind {
    /// One more than the greatest `index`.
    pub const COUNT: usize = 3 * ValueType::COUNT;
    pub const TRUTH: Self = Self { value_type: ValueType::Bool, origin: Typed };

    pub fn typed(value_type: impl Into<ValueType>) -> Self {
        Self { value_type: value_type.into(), origin: Typed }
    }

    /// The kinds that fit where `value_type` is expected.
    pub fn all_of(value_type: ValueType) -> impl Iterator<Item = Self> {
        let kinds = [Constant, Typed, Inferred].map(|origin| Self { value_type, origin });
        kinds.into_iter().filter(move |kind| kind.origin == Typed || value_type.integer().is_some())
    }

    pub fn index(self) -> usize {
        3 * self.value_type.index() + self.origin as usize
    }

    pub fn is_constant(self) -> bool {
        self.origin == Constant
    }

    /// Whether it has this type even where none is expected, as in a shift amount or a comparison.
    pub fn stands_alone(self) -> bool {
        self.origin == Typed || self.value_type == IntType::I32.into()
    }

    /// Whether it keeps its type as the operand of an operator that binds so tightly.
    pub fn keeps_its_type(self, before: Precedence) -> bool {
        match before {
            Precedence::Postfix => self.origin == Typed,
            Precedence::Cast => self.stands_alone(),
            _ => true,
        }
    }

    /// The kind of `self OPERATOR right`, if rustc allows it. A unary operator wants `right` to be
    /// `self`.
    pub fn result(self, operator: Operator, right: Self) -> Option<Self> {
        let (integer, is_truth) = (self.value_type.integer(), self == Self::TRUTH);
        let unified = (self.value_type == right.value_type && (integer.is_some() || is_truth))
            .then_some(Self { origin: self.origin.min(right.origin), ..self });
        if operator.is_unary() && self != right {
            return None;
        }
        match operator {
            Operator::Cast(target) => {
                (self.origin == Typed && integer != Some(target)).then(|| Self::typed(target))
            }
            Operator::Call(method) => {
                let receiver = integer.filter(|_| self.origin == Typed)?;
                let fits = method.argument(receiver).is_none_or(|t| right.value_type == t.into());
                method.result(receiver).filter(|_| fits).map(Self::typed)
            }
            Operator::Neg => integer?.is_signed().then_some(self),
            Operator::Shl | Operator::Shr => {
                integer.and(right.value_type.integer()).filter(|_| right.stands_alone())?;
                Some(Self { origin: self.origin.min(right.origin.max(Inferred)), ..self })
            }
            _ => match operator.precedence() {
                Precedence::Product | Precedence::Sum => integer.and(unified),
                Precedence::Comparison => unified?.stands_alone().then_some(Self::TRUTH),
                Precedence::AndAlso | Precedence::OrElse => unified.filter(|_| is_truth),
                _ => unified,
            },
        }
    }
}

/// An operator with the kinds of its operands. A unary operator has only `left`.
#[derive(Clone, Copy, Debug)]
pub struct TypingRule<W> {
    /// Its place among the grammar's rules.
    pub id: u16,
    pub operator: Operator,
    pub left: TypeKind,
    pub right: TypeKind,
    pub result: TypeKind,
    /// The type of `left`.
    pub width: Width<W>,
}

impl<W: Word> TypingRule<W> {
    pub fn new(id: u16, left: TypeKind, operator: Operator, right: TypeKind) -> Option<Self> {
        let result = left.result(operator, right)?;
        Some(Self { id, operator, left, right, result, width: Width::of(left.value_type) })
    }

    /// The result, or `None` if the program would panic or rustc would refuse it.
    #[inline(always)]
    pub fn apply(&self, left: W, right: W) -> Option<W> {
        let result = self.operator.apply(self.width, left, right)?;
        let refused = self.refuses_amount(right)
            || self.result.is_constant()
                && self.operator.overflowed(self.width, left, right, result);
        (!refused).then_some(result)
    }

    /// Shifts are masked at run time, but a constant amount must be in range.
    pub fn refuses_amount(&self, amount: W) -> bool {
        self.operator.is_shift()
            && self.right.is_constant()
            && amount.widen() >= self.width.bits as u128
    }
}
