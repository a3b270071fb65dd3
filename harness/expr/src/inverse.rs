//! Operators run backwards: from the result wanted and one operand to bounds on the other.
//!
//! Bounds may be too wide, which costs time, but never too narrow, which would lose answers.

use super::bounds::Bounds;
use super::method::Method;
use super::operator::Operator::{self, *};
use super::operator::Side;
use super::word::{Width, Word};

/// Bounds on the operand at `side`, or `None` if no value of it gives a result in `wanted`.
/// `width` is the type of that operand.
pub fn invert<W: Word>(
    operator: Operator,
    width: Width<W>,
    side: Side,
    other: W,
    wanted: Bounds<W>,
) -> Option<Bounds<W>> {
    let any = Bounds::any(width);
    let Bounds { start, known, bits, .. } = wanted;
    let end = start + wanted.span;
    let moved = |start, end, bits| {
        Bounds::arc(width, start, end).with_bits(width, wanted.low_known(), bits)
    };
    match (operator, side) {
        (Add, _) => moved(start - other, end - other, bits - other),
        (Sub, Side::Left) => moved(start + other, end + other, bits + other),
        (Sub, Side::Right) => moved(other - end, other - start, other - bits),
        (Neg, _) => moved(-end, -start, -bits),
        (Not, _) => Bounds::arc(width, !end, !start).with_bits(width, known, !bits),
        (Xor, _) => any.with_bits(width, known, bits ^ other),
        (And | AndAlso, _) if bits & !other != W::ZERO => None,
        (And | AndAlso, _) => any.with_bits(width, known & other, bits),
        (Or | OrElse, _) if other & known & !bits != W::ZERO => None,
        (Or | OrElse, _) => any.with_bits(width, known & !other, bits),
        (Mul, _) => factor(width, other, wanted),
        (Shl | Shr, Side::Right) => unreachable!("see `shift_amount`"),
        (Cast(_), _) => any.with_bits(width, known, bits),
        (Call(Method::Min | Method::Max), _) if !wanted.contains(width, other) => Some(wanted),
        (Call(_), _) => Some(any),
        (Shl, Side::Left) => {
            let distance = width.distance(other);
            let possible = bits & W::low_bits(distance) == W::ZERO;
            any.with_bits(width, known >> distance, bits >> distance).filter(|_| possible)
        }
        (Greater | AtLeast | Equal | Unequal, _) if known == W::ZERO => Some(any),
        (Greater | AtLeast | Equal | Unequal, _) => {
            compared(operator, width, side, other, bits == W::ONE)
        }
        (Div | Rem, Side::Left) if other == W::ZERO => None,
        // The rest reason about numbers, with room to spare in an `i128`.
        (Shr | Div | Rem, _) if width.bits > 64 => Some(any),
        (Shr, Side::Left) => {
            let (distance, (low, high)) = (width.distance(other), wanted.extremes(width));
            let range = low << distance..=((high + 1) << distance).wrapping_sub(1);
            Bounds::numbers(width, range)?.with_bits(width, known << distance, bits << distance)
        }
        (Div, Side::Left) => dividend(width, width.decode(other), wanted),
        (Div, Side::Right) => divisor(width, width.decode(other), wanted),
        (Rem, Side::Left) => reduced(width, other, wanted),
        (Rem, Side::Right) => modulus(width, other, wanted),
    }
}

/// Bounds on a shift amount of type `width`, given the distances that work.
pub fn shift_amount<W: Word>(
    width: Width<W>,
    shifted_bits: usize,
    mut distances: impl Iterator<Item = W>,
) -> Option<Bounds<W>> {
    let first = distances.next()?;
    let varying = distances.fold(W::ZERO, |varying, distance| varying | (distance ^ first));
    Bounds::any(width).with_bits(width, W::truncate(shifted_bits as u128 - 1) & !varying, first)
}

/// `x * other`. An odd factor has an inverse, and each factor of two loses a bit.
fn factor<W: Word>(width: Width<W>, other: W, wanted: Bounds<W>) -> Option<Bounds<W>> {
    if other == W::ZERO {
        return wanted.contains(width, W::ZERO).then(|| Bounds::any(width));
    }
    let twos = other.trailing_zeros();
    if wanted.bits & W::low_bits(twos) != W::ZERO {
        return None;
    }
    // Newton's method: an odd number is its own inverse to three bits, and each step doubles that.
    let odd = other >> twos;
    let inverse = (1..width.bits.ilog2()).fold(odd, |x, _| x * (W::ONE + W::ONE - odd * x));
    Bounds::any(width).with_bits(width, wanted.low_known() >> twos, (wanted.bits >> twos) * inverse)
}

fn compared<W: Word>(
    operator: Operator,
    width: Width<W>,
    side: Side,
    other: W,
    holds: bool,
) -> Option<Bounds<W>> {
    let (min, max) = (width.sign, width.max());
    let arc = |start, end| Some(Bounds::arc(width, start, end));
    if matches!(operator, Equal | Unequal) {
        let equal = holds == (operator == Equal);
        return if equal { arc(other, other) } else { arc(other + W::ONE, other - W::ONE) };
    }
    let (above, strictly) = (holds == (side == Side::Left), holds == (operator == Greater));
    match (above, strictly) {
        (true, true) => arc(other + W::ONE, max).filter(|_| other != max),
        (true, false) => arc(other, max),
        (false, true) => arc(min, other - W::ONE).filter(|_| other != min),
        (false, false) => arc(min, other),
    }
}

/// `x / divisor`.
fn dividend<W: Word>(width: Width<W>, divisor: i128, wanted: Bounds<W>) -> Option<Bounds<W>> {
    let (low, high) = wanted.extremes(width);
    let (low, high) = if divisor < 0 { (-high, -low) } else { (low, high) };
    let (step, slack) = (divisor.abs(), divisor.abs() - 1);
    let low = low.saturating_mul(step).saturating_sub(if low > 0 { 0 } else { slack });
    let high = high.saturating_mul(step).saturating_add(if high < 0 { 0 } else { slack });
    Bounds::numbers(width, low..=high)
}

/// `dividend / x`.
fn divisor<W: Word>(width: Width<W>, dividend: i128, wanted: Bounds<W>) -> Option<Bounds<W>> {
    let (low, high) = wanted.extremes(width);
    if (low..=high).contains(&0) {
        return Some(Bounds::any(width));
    }
    let (least, most) = if low > 0 { (low, high) } else { (-high, -low) };
    let (near, far) = (dividend.abs() / (most + 1) + 1, dividend.abs() / least);
    Bounds::numbers(width, if (dividend < 0) == (low < 0) { near..=far } else { -far..=-near })
}

/// `x % modulus`, which has the sign of `x`, and its low bits if the modulus is even.
fn reduced<W: Word>(width: Width<W>, modulus: W, wanted: Bounds<W>) -> Option<Bounds<W>> {
    let (low, high) = wanted.extremes(width);
    let size = width.decode(modulus).abs();
    if low >= size || high <= -size {
        return None;
    }
    let range = if low > 0 { low } else { i128::MIN }..=if high < 0 { high } else { i128::MAX };
    let kept = wanted.known & W::low_bits(modulus.trailing_zeros());
    Bounds::numbers(width, range)?.with_bits(width, kept, wanted.bits)
}

/// `dividend % x`. Unless that is the dividend itself, `x` exceeds it and was taken away at least
/// once.
fn modulus<W: Word>(width: Width<W>, dividend: W, wanted: Bounds<W>) -> Option<Bounds<W>> {
    if wanted.contains(width, dividend) {
        return Some(Bounds::any(width));
    }
    let (dividend, (low, high)) = (width.decode(dividend), wanted.extremes(width));
    let (least, most) = if dividend < 0 { (-high, -low) } else { (low, high) };
    let (near, far) = (least.max(0) + 1, dividend.abs() - least.max(0));
    let range = if width.is_signed() { -far } else { near }..=far;
    Bounds::numbers(width, range).filter(|_| most >= 0 && near <= far)
}

#[cfg(test)]
mod tests {
    use std::num::Wrapping;

    use super::*;
    use crate::IntType;

    type Wide = Wrapping<u128>;

    fn random_value(rng: &mut fastrand::Rng, width: Width<Wide>) -> Wide {
        let size = if rng.bool() { 5 } else { width.bits };
        let value = Wrapping(rng.u128(..)) & Wide::low_bits(rng.usize(..=size));
        (if rng.u8(..8) == 0 { value ^ width.sign } else { width.negate_if(rng.bool(), value) })
            & width.mask
    }

    #[test]
    fn bounds_never_exclude_an_operand_that_works() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500_000 {
            let width = Width::<Wide>::of(rng.choice(IntType::all()).unwrap());
            let operator = rng
                .choice(
                    Operator::SYMBOLS
                        .into_iter()
                        .chain([Method::Min, Method::Max].map(Call))
                        .collect::<Vec<_>>(),
                )
                .unwrap();
            let [unknown, other, below, above, known] =
                [(); 5].map(|_| random_value(&mut rng, width));
            let on_left = operator.is_unary() || operator.is_shift() || rng.bool();
            let (side, left, right) =
                if on_left { (Side::Left, unknown, other) } else { (Side::Right, other, unknown) };
            let Some(result) = operator.apply(width, left, right) else { continue };
            let is_comparison = matches!(operator, Greater | AtLeast | Equal | Unequal);
            let wanted = if is_comparison || rng.bool() {
                Bounds::arc(width, result, result)
            } else {
                Bounds::arc(width, result - below, result + above)
            };
            if wanted.contains(width, result) {
                let wanted = wanted.with_bits(width, known, result).unwrap();
                let bounds = invert(operator, width, side, other, wanted);
                let kept = bounds.is_some_and(|bounds| bounds.contains(width, unknown));
                assert!(kept, "{left} {operator:?} {right} in {width:?}, {side:?} from {wanted:?}");
            }
        }
    }
}
