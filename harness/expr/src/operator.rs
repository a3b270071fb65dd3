//! Rust's operators: how they are written, how tightly they bind and what they compute under `-O`.

use std::str::FromStr;

use super::IntType;
use super::method::Method;
use super::word::{Width, Word};

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    Cast,
    Unary,
    /// Also names, literals and anything in brackets.
    Postfix,
}

impl Precedence {
    pub const LOOSEST: Self = Self::OrElse;

    pub(super) const ALL: [Self; 12] = [
        Self::OrElse,
        Self::AndAlso,
        Self::Comparison,
        Self::BitOr,
        Self::BitXor,
        Self::BitAnd,
        Self::Shift,
        Self::Sum,
        Self::Product,
        Self::Cast,
        Self::Unary,
        Self::Postfix,
    ];
}

impl FromStr for Precedence {
    type Err = &'static str;

    /// The precedence of an operator. `-` is the binary one.
    fn from_str(symbol: &str) -> Result<Self, Self::Err> {
        match symbol {
            "as" => Ok(Self::Cast),
            "." => Ok(Self::Postfix),
            _ => Operator::binary(symbol)
                .map(|(operator, _)| operator.precedence())
                .or((symbol == "!").then_some(Self::Unary))
                .ok_or("not an operator; use one such as * + << & as ! or ."),
        }
    }
}

/// Which operand is missing. That of a unary operator is on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// The left and the right operand, with `own` on this side.
    #[inline(always)]
    pub fn arrange<T>(self, own: T, other: T) -> (T, T) {
        if self == Self::Left { (own, other) } else { (other, own) }
    }
}

/// `<` and `<=` are missing because `>` and `>=` say the same in as many bytes, and never need the
/// space of `a< -b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Cast(IntType),
    /// The receiver is the left operand, and any argument the right.
    Call(Method),
}

use Operator::*;

impl Operator {
    pub const SYMBOLS: [Self; 18] = [
        Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Greater, AtLeast, Equal, Unequal, AndAlso,
        OrElse, Not, Neg,
    ];

    /// The binary operator that is written `symbol`, and whether its operands have to trade places.
    pub fn binary(symbol: &str) -> Option<(Self, bool)> {
        let find = |symbol: &str| {
            Self::SYMBOLS.into_iter().find(|o| o.symbol() == symbol && !o.is_unary())
        };
        find(symbol)
            .map(|found| (found, false))
            .or_else(|| Some((find(&symbol.replace('<', ">"))?, true)))
    }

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
            Cast(_) => "as",
            Call(method) => method.name(),
        }
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Call(_) => Precedence::Postfix,
            Not | Neg => Precedence::Unary,
            Cast(_) => Precedence::Cast,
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
        match self {
            Call(_) => Precedence::LOOSEST,
            _ => Precedence::ALL[self.precedence() as usize + 1],
        }
    }

    pub fn is_unary(self) -> bool {
        match self {
            Call(method) => method.argument(IntType::I32).is_none(),
            _ => matches!(self, Not | Neg | Cast(_)),
        }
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
            Cast(target) => {
                return Some(((left ^ width.sign) - width.sign) & Width::of(target).mask);
            }
            Call(method) => method.apply(width, left, right)?,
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
