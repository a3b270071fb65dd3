//! Integers of any type, as bits in an unsigned machine word.
//!
//! One expression can mix three types (the question's, `i32` and `bool`), so the type is a value,
//! a `Width`, and the word is merely wide enough for all three.

use std::fmt::Debug;
use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use super::IntType;

/// An unsigned word whose arithmetic wraps.
pub trait Lane:
    'static
    + Copy
    + Debug
    + Ord
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize;
    const ZERO: Self;
    const ONE: Self;
    /// The values of the operand that a unary operator lacks.
    const ABSENT: &'static [Self];

    fn truncate(value: u128) -> Self;
    fn widen(self) -> u128;
    fn trailing_zeros(self) -> usize;
    fn significant_bits(self) -> usize;

    /// The word whose lowest `count` bits are set.
    fn low_bits(count: usize) -> Self {
        if count >= Self::BITS { !Self::ZERO } else { (Self::ONE << count) - Self::ONE }
    }
}

macro_rules! lanes {
    ($($word:ty),*) => {$(
        impl Lane for Wrapping<$word> {
            const BITS: usize = <$word>::BITS as usize;
            const ZERO: Self = Wrapping(0);
            const ONE: Self = Wrapping(1);
            const ABSENT: &'static [Self] = &[Self::ZERO];

            fn truncate(value: u128) -> Self {
                Wrapping(value as $word)
            }

            fn widen(self) -> u128 {
                self.0.into()
            }

            fn trailing_zeros(self) -> usize {
                self.0.trailing_zeros() as usize
            }

            fn significant_bits(self) -> usize {
                (<$word>::BITS - self.0.leading_zeros()) as usize
            }
        }
    )*};
}
lanes!(u32, u64, u128);

/// How to read a lane as one type. Bits above the type's own are always zero.
#[derive(Clone, Copy, Debug)]
pub struct Width<L> {
    pub bits: usize,
    pub mask: L,
    /// The sign bit, or zero for an unsigned type.
    pub sign: L,
}

impl<L: Lane> Width<L> {
    pub const BOOL: Self = Self { bits: 1, mask: L::ONE, sign: L::ZERO };

    pub fn of(int_type: IntType) -> Self {
        let bits = int_type.bits() as usize;
        let sign = if int_type.is_signed() { L::ONE << (bits - 1) } else { L::ZERO };
        Self { bits, mask: L::low_bits(bits), sign }
    }

    pub fn is_signed(self) -> bool {
        self.sign != L::ZERO
    }

    pub fn max(self) -> L {
        self.mask ^ self.sign
    }

    pub fn encode(self, number: i128) -> L {
        L::truncate(number as u128) & self.mask
    }

    pub fn decode(self, value: L) -> i128 {
        ((value ^ self.sign).widen()).wrapping_sub(self.sign.widen()) as i128
    }

    pub fn is_negative(self, value: L) -> bool {
        value & self.sign != L::ZERO
    }

    pub fn is_greater(self, left: L, right: L) -> bool {
        left ^ self.sign > right ^ self.sign
    }

    pub fn magnitude(self, value: L) -> L {
        self.negate_if(self.is_negative(value), value)
    }

    pub fn negate_if(self, negate: bool, value: L) -> L {
        std::hint::select_unpredictable(negate, -value & self.mask, value)
    }

    /// Dividing by zero panics, and so does `MIN / -1`, even with overflow checks off.
    pub fn can_divide(self, left: L, right: L) -> bool {
        right != L::ZERO && !(right == self.mask && left == self.sign && self.is_signed())
    }

    /// The distance that a shift by `amount` really moves.
    pub fn distance(self, amount: L) -> usize {
        amount.widen() as usize & (self.bits - 1)
    }
}
