//! Rust's operators: how they are written, how tightly they bind and what they compute under `-O`.

use std::str::FromStr;

use super::word::{Width, Word};

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    OrElse,
    AndAlso,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    /// Also names, literals and anything in brackets.
    Unary,
}

impl Precedence {
    pub const LOOSEST: Self = Self::OrElse;

    pub(super) const ALL: [Self; 10] = [
        Self::OrElse,
        Self::AndAlso,
        Self::Comparison,
        Self::BitOr,
        Self::BitXor,
        Self::BitAnd,
        Self::Shift,
        Self::Sum,
        Self::Product,
        Self::Unary,
    ];
}

impl FromStr for Precedence {
    type Err = &'static str;

    /// The precedence of an operator. `-` is the binary one.
    fn from_str(symbol: &str) -> Result<Self, Self::Err> {
        let symbol = symbol.replace('<', ">");
        let operator = Operator::ALL.into_iter().find(|operator| operator.symbol() == symbol);
        operator.map(Operator::precedence).ok_or("not an operator; use one such as * + << & or !")
    }
}

/// `<` and `<=` are missing because `>` and `>=` say the same in as many bytes, and never need the
/// space of `a< -b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    AndAlso,
    OrElse,
    Not,
    Neg,
}

use Operator::*;

impl Operator {
    pub const ALL: [Self; 18] = [
        Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Greater, AtLeast, Equal, Unequal, AndAlso,
        OrElse, Not, Neg,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Add => "+",
            Sub | Neg => "-",
            Mul => "*",
            Div => "/",
            Rem => "%",
            And => "&",
            Or => "|",
            Xor => "^",
            Shl => "<<",
            Shr => ">>",
            Greater => ">",
            AtLeast => ">=",
            Equal => "==",
            Unequal => "!=",
            AndAlso => "&&",
            OrElse => "||",
            Not => "!",
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Not | Neg => Precedence::Unary,
            Mul | Div | Rem => Precedence::Product,
            Add | Sub => Precedence::Sum,
            Shl | Shr => Precedence::Shift,
            And => Precedence::BitAnd,
            Xor => Precedence::BitXor,
            Or => Precedence::BitOr,
            Greater | AtLeast | Equal | Unequal => Precedence::Comparison,
            AndAlso => Precedence::AndAlso,
            OrElse => Precedence::OrElse,
        }
    }

    /// The loosest left operand that needs no brackets. Comparisons do not chain.
    pub fn left_precedence(self) -> Precedence {
        match self.precedence() {
            Precedence::Comparison => self.right_precedence(),
            precedence => precedence,
        }
    }

    /// The loosest right operand that needs no brackets.
    pub fn right_precedence(self) -> Precedence {
        *Precedence::ALL.get(self.precedence() as usize + 1).unwrap_or(&Precedence::Unary)
    }

    pub fn is_unary(self) -> bool {
        matches!(self, Not | Neg)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Shl | Shr)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Add | Mul | And | Or | Xor | Equal | Unequal | AndAlso | OrElse)
    }

    /// Whether `x self a other b` is always `x other b self a`.
    pub fn swaps_with(self, other: Self) -> bool {
        matches!((self, other), (Add | Sub, Add | Sub))
            || self == other && matches!(self, Mul | And | Or | Xor | AndAlso | OrElse)
    }

    /// The result at run time, or `None` for a panic. `width` is the type of `left`, and a unary
    /// operator ignores `right`.
    #[inline(always)]
    pub fn apply<W: Word>(self, width: Width<W>, left: W, right: W) -> Option<W> {
        let truth = |holds: bool| if holds { W::ONE } else { W::ZERO };
        let value = match self {
            Add => left + right,
            Sub => left - right,
            Mul => left * right,
            Div | Rem if !width.can_divide(left, right) => return None,
            Div => {
                let quotient = width.magnitude(left) / width.magnitude(right);
                width.negate_if(width.is_negative(left ^ right), quotient)
            }
            Rem => {
                let remainder = width.magnitude(left) % width.magnitude(right);
                width.negate_if(width.is_negative(left), remainder)
            }
            And | AndAlso => left & right,
            Or | OrElse => left | right,
            Xor => left ^ right,
            Shl => left << width.distance(right),
            Shr => {
                let fill = if width.is_negative(left) { width.mask } else { W::ZERO };
                ((left ^ fill) >> width.distance(right)) ^ fill
            }
            Greater => truth(width.is_greater(left, right)),
            AtLeast => truth(!width.is_greater(right, left)),
            Equal => truth(left == right),
            Unequal => truth(left != right),
            Not => !left,
            Neg => -left,
        };
        Some(value & width.mask)
    }

    /// Whether `result` wrapped, which rustc refuses when it can see it coming.
    pub fn overflowed<W: Word>(self, width: Width<W>, left: W, right: W, result: W) -> bool {
        match self {
            Add => width.is_negative(right) != width.is_greater(left, result),
            Sub => width.is_negative(right) != width.is_greater(result, left),
            Mul => left != W::ZERO && Div.apply(width, result, left) != Some(right),
            Neg => left == width.sign,
            _ => false,
        }
    }
}
