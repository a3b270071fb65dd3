//! How far two pieces of output may differ and still match: in case, and in their numbers.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use crate::pieces::words_and_gaps;

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub struct Leeway {
    pub case: LetterCase,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub enum LetterCase {
    #[default]
    Matters,
    IgnoredInAscii,
    Ignored,
}

/// A number matches if it is within either of these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// A share of the expected number.
    pub relative: f64,
}

impl Leeway {
    pub fn matches(self, expected: &[u8], output: &[u8]) -> bool {
        let same_text = |a, b| a == b || self.case.fold(a) == self.case.fold(b);
        let Some(tolerance) = self.tolerance else { return same_text(expected, output) };
        pairwise(words_and_gaps(expected), words_and_gaps(output), |expected, output| {
            match (number(expected), number(output)) {
                (Some(expected), Some(output)) => tolerance.accepts(expected, output),
                _ => same_text(expected, output),
            }
        })
    }

    /// `expected`, with each piece spelled as a piece of `output` that matches it, if one does.
    /// Plain equality can then align the two.
    pub fn respell<'a>(self, expected: &[&'a [u8]], output: &[&'a [u8]]) -> Vec<&'a [u8]> {
        let respell = |(place, &piece): (usize, &&'a [u8])| {
            let mut candidates = output.get(place).into_iter().chain(output).copied();
            candidates.find(|other| self.matches(piece, other)).unwrap_or(piece)
        };
        expected.iter().enumerate().map(respell).collect()
    }

    /// How many bytes of `expected` come before the first difference that counts.
    pub fn first_difference(self, expected: &[u8], output: &[u8]) -> usize {
        let mut before = 0;
        for (word, other) in words_and_gaps(expected).zip(words_and_gaps(output)) {
            if !self.matches(word, other) {
                let (word, other) = (self.case.fold(word), self.case.fold(other));
                return before + word.iter().zip(&*other).take_while(|(a, b)| a == b).count();
            }
            before += word.len();
        }
        before
    }
}

impl LetterCase {
    /// One spelling for all the texts that count as the same.
    pub fn fold(self, text: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Matters => text.into(),
            Self::Ignored if !text.is_ascii() => {
                let mut folded = Vec::with_capacity(text.len());
                for chunk in text.utf8_chunks() {
                    folded.extend(chunk.valid().chars().map(fold).collect::<String>().bytes());
                    folded.extend(chunk.invalid());
                }
                folded.into()
            }
            Self::Ignored | Self::IgnoredInAscii => text.to_ascii_lowercase().into(),
        }
    }
}

/// Unicode's simple case folding, which code.golf uses: a letter never becomes two.
fn fold(letter: char) -> char {
    fn alone(mut letters: impl ExactSizeIterator<Item = char>) -> Option<char> {
        letters.next().filter(|_| letters.len() == 0)
    }
    // The dotless i has the capital `I`, but is another letter than `i`.
    let capital = alone(letter.to_uppercase()).filter(|_| letter != 'ı').unwrap_or(letter);
    alone(capital.to_lowercase()).unwrap_or(capital)
}

impl Tolerance {
    pub fn accepts(self, expected: f64, output: f64) -> bool {
        (expected - output).abs() <= self.absolute.max(self.relative * expected.abs())
    }
}

impl Hash for Tolerance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.absolute, self.relative].map(f64::to_bits).hash(state);
    }
}

/// `inf` and `NaN` are words, as no distance from them means anything.
pub(crate) fn number(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether the two are equally long, and each piece matches the one in its place.
pub(crate) fn pairwise<'a>(
    mut expected: impl Iterator<Item = &'a [u8]>,
    mut output: impl Iterator<Item = &'a [u8]>,
    matches: impl Fn(&'a [u8], &'a [u8]) -> bool,
) -> bool {
    expected.all(|piece| output.next().is_some_and(|other| matches(piece, other)))
        && output.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_is_folded_a_letter_at_a_time() {
        let same = |a: &str, b: &str| {
            [LetterCase::Matters, LetterCase::IgnoredInAscii, LetterCase::Ignored]
                .map(|case| Leeway { case, tolerance: None }.matches(a.as_bytes(), b.as_bytes()))
        };
        assert_eq!(same("Yes é", "yES é"), [false, true, true]);
        for (a, b) in [("É", "é"), ("ΟΔΟΣ", "οδος"), ("\u{212a}", "k"), ("ẞ", "ß"), ("ǅ", "ǆ")]
        {
            assert_eq!(same(a, b), [false, false, true], "{a}");
        }
        for (a, b) in [("ff", "ﬀ"), ("ss", "ß"), ("i", "ı"), ("i", "İ"), ("e", "é")] {
            assert_eq!(same(a, b), [false; 3], "{b}");
        }
        assert_ne!(LetterCase::Ignored.fold(b"\xfe"), LetterCase::Ignored.fold(b"\xff"));
    }

    #[test]
    fn a_number_may_be_within_either_tolerance() {
        let near = |a: &str, b: &str| {
            [(0.01, 0.0), (0.0, 0.01), (0.01, 0.01)].map(|(absolute, relative)| {
                let tolerance = Some(Tolerance { absolute, relative });
                Leeway { tolerance, ..Leeway::default() }.matches(a.as_bytes(), b.as_bytes())
            })
        };
        assert_eq!(near("x 100", "x 1e2"), [true; 3]);
        assert_eq!(near("0", "-.005"), [true, false, true]);
        assert_eq!(near("-1000", "-1009"), [false, true, true]);
        assert_eq!(near("NaN inf", "NaN inf"), [true; 3]);
        for (a, b) in [("1", "1.02"), ("1", "NaN"), ("1e999", "inf"), ("1 2", "1  2"), ("1", "1 1")]
        {
            assert_eq!(near(a, b), [false; 3], "{b}");
        }
    }
}
