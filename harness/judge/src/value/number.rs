//! Integers and decimals of any length. They stay text, so no digit is ever rounded away.

#[derive(Clone, Debug, PartialEq)]
pub struct Number(String);

/// `digits` times ten to the `exponent`, with no zero at either end of `digits`.
#[derive(Default, PartialEq)]
struct Exact {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

/// No Rust integer has more digits.
const LONGEST_INTEGER: i64 = 39;

impl Number {
    /// Such as `-12`, `0.5`, `.5`, `5.` or `1e-9`.
    pub fn parse(word: &str) -> Option<Self> {
        // Typeset questions have a real minus sign.
        let number = Self(word.replace('−', "-"));
        number.exact().map(|_| number)
    }

    pub fn written(&self) -> &str {
        &self.0
    }

    pub fn is_decimal(&self) -> bool {
        self.0.contains(['.', 'e', 'E'])
    }

    /// Such as `007`: more likely a string of digits than the number 7.
    pub fn is_padded(&self) -> bool {
        let digits = self.0.trim_start_matches(['+', '-']);
        !self.is_decimal() && digits.len() > 1 && digits.starts_with('0')
    }

    pub fn to_float(&self) -> f64 {
        self.0.parse().expect("Rust's floats have the same grammar")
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
        if self.is_padded() || other.is_padded() {
            return self == other;
        }
        let floats =
            || Some([self, other].map(Self::to_float)).filter(|f| f.iter().all(|f| f.is_finite()));
        self.exact() == other.exact() || floats().is_some_and(|[a, b]| is_near(a, b))
    }

    fn exact(&self) -> Option<Exact> {
        let unsigned = self.0.strip_prefix(['+', '-']).unwrap_or(&self.0);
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
            is_negative: self.0.starts_with('-'),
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
    fn only_whole_numbers_are_integers() {
        let integer = |word| Number::parse(word).and_then(|number| number.to_integer());
        let read = ["-0", "007", "1.20e2", "-30", "1.5", "1e99", "1e", "-", "1.2.3"].map(integer);
        assert_eq!(read[..4], ["0", "7", "120", "-30"].map(|digits| Some(digits.into())));
        assert!(read[4..].iter().all(Option::is_none));
    }
}
