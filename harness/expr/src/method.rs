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

#[cfg(test)]
mod tests {
    use std::num::Wrapping;

    use fastrand::Rng;

    use super::*;
    use crate::Operator;
    use crate::rustc::{self, Sample};
    use crate::word::Width;

    #[test]
    fn methods_and_casts_agree_with_rustc() {
        let mut rng = Rng::with_seed(4);
        let (mut samples, mut expected) = (Vec::new(), Vec::new());
        for int_type in
            ["u8", "i8", "i32", "u64", "i128"].map(|name| name.parse::<IntType>().unwrap())
        {
            let width = Width::<Wrapping<u128>>::of(int_type);
            let edges = [0, 1, 2, -1, 10, 100, int_type.min_value(), int_type.max_value()]
                .map(|n| int_type.wrap(n));
            let methods =
                Method::ALL.into_iter().filter(|method| method.result(int_type).is_some());
            let casts = [IntType::U8, IntType::I32, IntType::I128].map(Operator::Cast);
            for operator in methods.map(Operator::Call).chain(casts) {
                let (text, result) = match operator {
                    Operator::Call(Method::Pow) => ("a.pow(b as u32)".into(), int_type),
                    Operator::Call(method) => {
                        let argument = method.argument(int_type).map_or("", |_| "b");
                        (
                            format!("a.{}({argument})", method.name()),
                            method.result(int_type).unwrap(),
                        )
                    }
                    Operator::Cast(target) => (format!("a as {target}"), target),
                    _ => unreachable!(),
                };
                let rows: Vec<_> =
                    (0..24).map(|_| [(); 2].map(|()| rng.choice(edges).unwrap())).collect();
                let value = |&[a, b]: &[i128; 2]| {
                    let b = if text.contains("pow") {
                        Width::of(IntType::U32).encode(b)
                    } else {
                        width.encode(b)
                    };
                    Some(int_type.wrap(Width::of(result).decode(operator.apply(
                        width,
                        width.encode(a),
                        b,
                    )?)))
                };
                expected.push(rows.iter().map(value).collect::<Vec<_>>());
                samples.push(Sample {
                    int_type,
                    text: format!("({text}) as {int_type}"),
                    is_truth: false,
                    rows,
                });
            }
        }
        for ((sample, expected), real) in samples.iter().zip(expected).zip(rustc::values(&samples))
        {
            assert_eq!(
                real, expected,
                "{} in {} on {:?}",
                sample.text, sample.int_type, sample.rows
            );
        }
    }
}
