//! The constants in a trusted source. An input that holds one is likely to reach a branch.

use std::collections::BTreeSet;

use super::piece::Piece;
use crate::tokens::{Kind, code_tokens};
use crate::value::quoted;

/// A longer string is a text or a table, and inputs made of it would take minutes to derive.
const WORD_LENGTHS: std::ops::Range<usize> = 1..200;

#[derive(Default)]
pub struct Literals {
    pub numbers: Vec<i128>,
    pub letters: Vec<char>,
    /// Strings, and the words in them.
    pub words: Vec<Piece>,
}

impl Literals {
    pub fn of(source: &str) -> Self {
        let (mut numbers, mut letters, mut words) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for token in code_tokens(source) {
            match token.kind {
                Kind::Number => numbers.extend(integer(token.text)),
                Kind::Text => {
                    let Some(Ok((text, _))) =
                        quoted(token.text.trim_start_matches(['b', 'r', '#']))
                    else {
                        continue;
                    };
                    // A format string, or a message.
                    if text.contains('{') && text.contains('}') && token.text.len() > 4 {
                        continue;
                    }
                    letters.extend(text.chars());
                    let parts = text.split(['\n', ',', '|', ';']).chain(text.split_whitespace());
                    words.extend(
                        parts
                            .chain([&*text])
                            .filter(|it| WORD_LENGTHS.contains(&it.len()))
                            .map(Piece::text),
                    );
                }
                _ => {}
            }
        }
        // A golfer writes a letter as its number.
        let printable =
            numbers.iter().filter_map(|&it| u8::try_from(it).ok()).filter(u8::is_ascii_graphic);
        letters.extend(printable.map(char::from).collect::<Vec<_>>());
        letters.retain(|letter| !letter.is_control());
        Self {
            numbers: numbers.into_iter().collect(),
            letters: letters.into_iter().collect(),
            words: words.into_iter().collect(),
        }
    }
}

/// The whole part of a number's literal.
fn integer(literal: &str) -> Option<i128> {
    let literal = literal.replace('_', "");
    let prefixes = [("0x", 16), ("0o", 8), ("0b", 2), ("", 10)];
    let (digits, radix) = prefixes
        .into_iter()
        .find_map(|(prefix, radix)| Some((literal.strip_prefix(prefix)?, radix)))?;
    let digits = digits.split(|c: char| !c.is_digit(radix)).next()?;
    i64::from_str_radix(digits, radix).ok().map(i128::from)
}

#[test]
fn a_long_text_lends_only_its_words() {
    let Literals { words, .. } = Literals::of(&format!("f(\"ab {}\")", "c".repeat(500)));
    assert_eq!(words, [Piece::text("ab")]);
}
