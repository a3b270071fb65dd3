//! A cheap description of the values that an operand could usefully take.

use std::ops::RangeInclusive;

use super::word::{Width, Word};

/// The values that lie on an arc and have some bits fixed.
///
/// The arc may wrap past the largest bit pattern, so it survives adding and negating, and serves
/// signed and unsigned types alike.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<W> {
    pub start: W,
    /// The distance from the first value of the arc to the last.
    pub span: W,
    /// Which bits are fixed.
    pub known: W,
    /// What they are fixed to.
    pub bits: W,
}

impl<W: Word> Bounds<W> {
    pub fn any(width: Width<W>) -> Self {
        Self { start: W::ZERO, span: width.mask, known: W::ZERO, bits: W::ZERO }
    }

    /// From `start` upward to `end`.
    pub fn arc(width: Width<W>, start: W, end: W) -> Self {
        let (start, end) = (start & width.mask, end & width.mask);
        let shared = !W::low_bits((start ^ end).significant_bits()) & width.mask;
        let known = if start <= end { shared } else { W::ZERO };
        Self { start, span: (end - start) & width.mask, known, bits: start & known }
    }

    /// The numbers of `range` that the type holds, if any.
    pub fn numbers(width: Width<W>, range: RangeInclusive<i128>) -> Option<Self> {
        let low = width.decode(width.sign).max(*range.start());
        let high = width.decode(width.max()).min(*range.end());
        (low <= high).then(|| Self::arc(width, width.encode(low), width.encode(high)))
    }

    /// Fixes more bits, or gives `None` if that plainly leaves no value.
    pub fn with_bits(self, width: Width<W>, known: W, bits: W) -> Option<Self> {
        if (self.bits ^ bits) & self.known & known != W::ZERO {
            return None;
        }
        let bits = self.bits | (bits & known & width.mask);
        let known = self.known | (known & width.mask);
        let free = !known & width.mask;
        let (start, span) = if free < self.span { (bits, free) } else { (self.start, self.span) };
        Some(Self { start, span, known, bits })
    }

    /// Bounds on the values within both, or `None` if there are plainly none.
    pub fn meet(self, width: Width<W>, other: Self) -> Option<Self> {
        let overlap = self.spans(width, other.start) || other.spans(width, self.start);
        let (narrow, wide) = if self.span <= other.span { (self, other) } else { (other, self) };
        narrow.with_bits(width, wide.known, wide.bits).filter(|_| overlap)
    }

    pub fn end(self, width: Width<W>) -> W {
        (self.start + self.span) & width.mask
    }

    #[inline(always)]
    pub fn contains(self, width: Width<W>, value: W) -> bool {
        self.spans(width, value) & (value & self.known == self.bits)
    }

    #[inline(always)]
    fn spans(self, width: Width<W>, value: W) -> bool {
        (value - self.start) & width.mask <= self.span
    }

    /// The least and greatest number within the bounds, for a type of at most 64 bits.
    pub fn extremes(self, width: Width<W>) -> (i128, i128) {
        let (start, end) = (self.start, self.end(width));
        let wraps = width.is_greater(start, end);
        let (low, high) = if wraps { (width.sign, width.max()) } else { (start, end) };
        (width.decode(low), width.decode(high))
    }

    /// The fixed bits from the lowest up to the first free one: carries cannot disturb these.
    pub fn low_known(self) -> W {
        self.known & !(self.known + W::ONE)
    }
}
