//! The integer methods that are short enough to be worth calling.

use super::IntType;
use super::word::{Width, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    Abs,
    Signum,
    Isqrt,
    Ilog2,
    Ilog10,
    CountOnes,
    CountZeros,
    LeadingZeros,
    TrailingZeros,
    TrailingOnes,
    Pow,
    Min,
    Max,
    Ilog,
    AbsDiff,
    DivCeil,
    RemEuclid,
}

use Method::*;

impl Method {
    #[rustfmt::skip]
    pub const ALL: [Self; 17] = [
        Abs, Signum, Isqrt, Ilog2, Ilog10, CountOnes, CountZeros, LeadingZeros, TrailingZeros,
        TrailingOnes, Pow, Min, Max, Ilog, AbsDiff, DivCeil, RemEuclid,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Abs => "abs",
            Signum => "signum",
            Isqrt => "isqrt",
            Ilog2 => "ilog2",
            Ilog10 => "ilog10",
            CountOnes => "count_ones",
            CountZeros => "count_zeros",
            LeadingZeros => "leading_zeros",
            TrailingZeros => "trailing_zeros",
            TrailingOnes => "trailing_ones",
            Pow => "pow",
            Min => "min",
            Max => "max",
            Ilog => "ilog",
            AbsDiff => "abs_diff",
            DivCeil => "div_ceil",
            RemEuclid => "rem_euclid",
        }
    }

    /// The type of the argument, if there is one.
    pub fn argument(self, receiver: IntType) -> Option<IntType> {
        match self {
            Pow => Some(IntType::U32),
            Min | Max | Ilog | AbsDiff | DivCeil | RemEuclid => Some(receiver),
            _ => None,
        }
    }

    /// The type of the result, or `None` if `receiver` lacks the method or has no use for it.
    pub fn result(self, receiver: IntType) -> Option<IntType> {
        match self {
            Abs | Signum | RemEuclid => receiver.is_signed().then_some(receiver),
            AbsDiff | DivCeil => (!receiver.is_signed()).then_some(receiver),
            Isqrt | Pow | Min | Max => Some(receiver),
            _ => Some(IntType::U32),
        }
    }

    /// The result under `-O`, before it is cut to its type, or `None` for a panic.
    #[inline(never)]
    pub fn apply<W: Word>(self, width: Width<W>, receiver: W, argument: W) -> Option<W> {
        let natural = |value: W| (!width.is_negative(value)).then(|| value.widen());
        let (bits, own) = (width.bits as u32, receiver.widen());
        let count = |count: u32| W::truncate(count.into());
        Some(match self {
            Abs => width.magnitude(receiver),
            Signum => width.negate_if(width.is_negative(receiver), receiver.min(W::ONE)),
            Isqrt => W::truncate(natural(receiver)?.isqrt()),
            Ilog2 => count(natural(receiver)?.checked_ilog2()?),
            Ilog10 => count(natural(receiver)?.checked_ilog10()?),
            Ilog => count(natural(receiver)?.checked_ilog(natural(argument)?)?),
            CountOnes => count(own.count_ones()),
            CountZeros => count(bits - own.count_ones()),
            LeadingZeros => count(bits - receiver.significant_bits() as u32),
            TrailingZeros => count(own.trailing_zeros().min(bits)),
            TrailingOnes => count(own.trailing_ones()),
            Pow => W::truncate(own.wrapping_pow(argument.widen() as u32)),
            Min | Max if width.is_greater(receiver, argument) == (self == Max) => receiver,
            Min | Max => argument,
            AbsDiff => receiver.max(argument) - receiver.min(argument),
            DivCeil | RemEuclid if !width.can_divide(receiver, argument) => return None,
            DivCeil => receiver / argument + (receiver % argument).min(W::ONE),
            RemEuclid => width.encode(width.decode(receiver).rem_euclid(width.decode(argument))),
        })
    }
}
