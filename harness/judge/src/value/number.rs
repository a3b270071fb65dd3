//! Integers and decimals of any length. They stay text, so no digit is ever rounded away.

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    written: String,
    /// Such as `~3.14`, which stands for all that starts so or rounds to it.
    is_approximate: bool,
}

/// `digits` times ten to the `exponent`, with no zero at either end of `digits`.
#[derive(Default, PartialEq)]
struct Exact {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

/// No Rust integer has more digits.
const LONGEST_INTEGER: i64 = 39;
/// Nor has the exact value of any float.
const LONGEST_FLOAT: usize = 767;

impl Number {
    /// Such as `-12`, `0.5`, `.5`, `5.`, `1e-9`, `~3.14` or `3.14...`.
    pub fn parse(word: &str) -> Option<Self> {
        let cut_short = word.strip_suffix("...").or(word.strip_suffix('…'));
        let rough = word.strip_prefix(['~', '≈']).or(cut_short.filter(|it| it.contains('.')));
        // Typeset questions have a real minus sign.
        let written = rough.unwrap_or(word).replace('−', "-");
        Some(Self { written, is_approximate: rough.is_some() }).filter(|it| it.exact().is_some())
    }

    pub fn is_decimal(&self) -> bool {
        self.written.contains(['.', 'e', 'E'])
    }

    /// Such as `007`: more likely a string of digits than the number 7.
    pub fn is_padded(&self) -> bool {
        let digits = self.written.trim_start_matches(['+', '-']);
        !self.is_decimal() && digits.len() > 1 && digits.starts_with('0')
    }

    pub fn to_float(&self) -> f64 {
        self.written.parse().expect("Rust's floats have the same grammar")
    }

    /// Its sign and digits, if it is whole and could be a Rust integer.
    pub fn to_integer(&self) -> Option<String> {
        let Exact { is_negative, digits, exponent } = self.exact()?;
        let zeros = usize::try_from(exponent).ok().filter(|_| exponent <= LONGEST_INTEGER)?;
        let sign = if is_negative { "-" } else { "" };
        Some(format!("{sign}{digits:0>1}{}", "0".repeat(zeros)))
    }

    /// Whether the two are equal, or else `is_near` says that they will do.
    pub fn accepts(&self, other: &Self, is_near: impl Fn(f64, f64) -> bool) -> bool {
        if self.is_padded() || other.is_padded() || other.is_approximate {
            return self == other;
        }
        self.exact() == other.exact() || self.is_near(other.to_float(), is_near)
    }

    /// As [`Self::accepts`]. A float must be a whole number exactly. To any other it must be the
    /// nearest, and have all its digits: no `f64` is pi to 30 places.
    pub fn accepts_float(
        &self,
        float: f64,
        is_single: bool,
        is_near: impl Fn(f64, f64) -> bool,
    ) -> bool {
        let is = |text: String| Self::parse(&text).is_some_and(|it| it.exact() == self.exact());
        let places = self.exact().map_or(0, |it| it.digits.len()).clamp(1, LONGEST_FLOAT) - 1;
        let has_digits = |shortest| is(shortest) || is(format!("{float:.places$e}"));
        let is_equal = match (self.is_decimal(), is_single) {
            (true, true) => {
                self.written.parse() == Ok(float as f32)
                    && has_digits(format!("{:e}", float as f32))
            }
            (true, false) => self.to_float() == float && has_digits(format!("{float:e}")),
            _ => float.fract() == 0.0 && is(format!("{float:.0}")),
        };
        !self.is_padded() && float.is_finite() && (is_equal || self.is_near(float, is_near))
    }

    fn is_near(&self, other: f64, is_near: impl Fn(f64, f64) -> bool) -> bool {
        let (mantissa, exponent) =
            self.written.split_once(['e', 'E']).unwrap_or((&self.written, "0"));
        let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let last_digit = 10_f64.powf(exponent.parse::<f64>().unwrap_or(0.0) - places as f64);
        let own = self.to_float();
        // It may have been rounded either way, or cut off towards zero.
        let beyond = (other - own) * own.signum() / last_digit;
        own.is_finite()
            && other.is_finite()
            && (is_near(own, other) || self.is_approximate && (-0.5001..0.9999).contains(&beyond))
    }

    fn exact(&self) -> Option<Exact> {
        let unsigned = self.written.strip_prefix(['+', '-']).unwrap_or(&self.written);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole, fraction].concat();
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let exponent = i64::from(exponent.parse::<i32>().ok()?);
        let significant = all.trim_end_matches('0');
        if significant.is_empty() {
            return Some(Exact::default());
        }
        Some(Exact {
            is_negative: self.written.starts_with('-'),
            digits: significant.trim_start_matches('0').into(),
            exponent: exponent + (all.len() - significant.len()) as i64 - fraction.len() as i64,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(a: &str, b: &str) -> bool {
        Number::parse(a).unwrap().accepts(&Number::parse(b).unwrap(), |_, _| false)
    }

    #[test]
    fn numbers_are_equal_by_value_to_the_last_digit() {
        for (a, b) in [("2", "2.0"), (".50", "0.5"), ("1e3", "1000"), ("−0.0", "0"), ("+7", "7.")]
        {
            assert!(accepts(a, b), "{a} {b}");
        }
        let big = "143892868802856286225154411591351342616163027";
        for (a, b) in [(big, &*big.replace("027", "028")), ("0011", "11"), ("-1", "1"), ("10", "1")]
        {
            assert!(!accepts(a, b), "{a} {b}");
        }
    }

    #[test]
    fn an_approximate_number_is_good_to_its_last_digit() {
        for rough in ["~3.14", "≈3.14", "3.14..."] {
            let verdicts = ["3.134", "3.136", "3.14", "3.149", "3.15"].map(|it| accepts(rough, it));
            assert_eq!(verdicts, [false, true, true, true, false]);
        }
        assert!(accepts("~-3", "-3.9") && !accepts("~3", "4") && !accepts("3", "~3"));
    }

    #[test]
    fn a_float_is_compared_by_its_value() {
        let is = |word, float, is_single| {
            Number::parse(word).unwrap().accepts_float(float, is_single, |_, _| false)
        };
        assert!(is("1152921504606846976", 60_f64.exp2(), false) && is("0.1", 0.1_f32.into(), true));
        assert!(!is("9007199254740993", 53_f64.exp2(), false) && !is("0.1", 0.1_f32.into(), false));
        assert!(!is("2", 2.2, false) && !is("1e999", f64::INFINITY, false));
        assert!(
            is("0.33333333333333331", 1.0 / 3.0, false) && is("0.500000000000000000", 0.5, true)
        );
        assert!(!is("0.33333333333333333333", 1.0 / 3.0, false));
        assert!(!is("0.3333333333333333", (1.0_f32 / 3.0).into(), true));
    }

    #[test]
    fn only_whole_numbers_are_integers() {
        let integer = |word| Number::parse(word).and_then(|number| number.to_integer());
        let read = ["-0", "007", "1.20e2", "-30", "1.5", "1e99", "1e", "-", "1.2.3"].map(integer);
        assert_eq!(read[..4], ["0", "7", "120", "-30"].map(|digits| Some(digits.into())));
        assert!(read[4..].iter().all(Option::is_none));
    }
}
