//! What rustc knows of an expression's type, and the lints that refuse a constant.

use super::operator::Operator;
use super::word::{Width, Word};

/// What rustc knows of an expression before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// A variable gives it the query's type: `n+1`.
    Typed,
    /// Its surroundings give it the query's type: `1<<n` in `n+(1<<n)`.
    Inferred,
    /// As `Inferred`, and free of variables, so rustc checks it for overflow.
    Constant,
    /// Nothing gives it a type, so it is `i32`: `1<<n` in `n>>(1<<n)` or in `1<<n>9`.
    Fallback,
    /// As `Fallback`, and free of variables.
    FallbackConstant,
    Truth,
}

use TypeKind::*;

impl TypeKind {
    pub const ALL: [Self; 6] = [Typed, Inferred, Constant, Fallback, FallbackConstant, Truth];

    pub fn is_constant(self) -> bool {
        matches!(self, Constant | FallbackConstant)
    }

    /// The kind of `self + other`.
    pub fn unify(self, other: Self) -> Option<Self> {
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
pub struct TypingRule<W> {
    pub operator: Operator,
    pub left: TypeKind,
    pub right: TypeKind,
    pub result: TypeKind,
    /// The type of `left`.
    pub width: Width<W>,
}

impl<W: Word> TypingRule<W> {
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
