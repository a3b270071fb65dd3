//! Integers of any type, as bits in an unsigned machine word.
//!
//! One expression can mix types, so the type is a value, a `Width`, and the word is merely wide
//! enough for all of them.

use std::fmt::Debug;
use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use super::ValueType;

/// An unsigned word whose arithmetic wraps.
pub trait Word:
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

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for Wrapping<$word> {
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
words!(u32, u64, u128);

/// How to read a word as one type. Bits above the type's own are always zero.
#[derive(Clone, Copy, Debug)]
pub struct Width<W> {
    pub bits: usize,
    pub mask: W,
    /// The sign bit, or zero for an unsigned type.
    pub sign: W,
}

impl<W: Word> Width<W> {
    pub fn of(value_type: impl Into<ValueType>) -> Self {
        let int_type = match value_type.into() {
            ValueType::Bool => return Self { bits: 1, mask: W::ONE, sign: W::ZERO },
            other => other.container(),
        };
        let bits = int_type.bits() as usize;
        let sign = if int_type.is_signed() { W::ONE << (bits - 1) } else { W::ZERO };
        Self { bits, mask: W::low_bits(bits), sign }
    }

    pub fn is_signed(self) -> bool {
        self.sign != W::ZERO
    }

    pub fn max(self) -> W {
        self.mask ^ self.sign
    }

    pub fn encode(self, number: i128) -> W {
        W::truncate(number as u128) & self.mask
    }

    pub fn decode(self, value: W) -> i128 {
        ((value ^ self.sign).widen()).wrapping_sub(self.sign.widen()) as i128
    }

    pub fn is_negative(self, value: W) -> bool {
        value & self.sign != W::ZERO
    }

    pub fn is_greater(self, left: W, right: W) -> bool {
        left ^ self.sign > right ^ self.sign
    }

    pub fn magnitude(self, value: W) -> W {
        self.negate_if(self.is_negative(value), value)
    }

    pub fn negate_if(self, negate: bool, value: W) -> W {
        std::hint::select_unpredictable(negate, -value & self.mask, value)
    }

    /// Dividing by zero panics, and so does `MIN / -1`, even with overflow checks off.
    pub fn can_divide(self, left: W, right: W) -> bool {
        right != W::ZERO && !(right == self.mask && left == self.sign && self.is_signed())
    }

    /// The distance that a shift by `amount` really moves.
    pub fn distance(self, amount: W) -> usize {
        amount.widen() as usize & (self.bits - 1)
    }
}
