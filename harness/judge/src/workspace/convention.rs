//! The choices that a puzzle leaves to its answers, and those that one answer has made.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::value::{pieces, values};

/// What stands for true and false.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Truth {
    /// `true` and `false`, or `1` and `0`.
    #[default]
    Plain,
    TwoValues,
    Nonzero,
}

/// The `counts-from` table: what the cases count from, where an answer may choose 0 or 1.
#[derive(Clone, Debug, Default, Hash, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<String, i8>")]
pub struct CountsFrom {
    input: Vec<Shift>,
    output: i8,
}

/// What is added to the integers of one argument, or with `None` of the input as a whole.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Serialize, Deserialize)]
struct Shift {
    argument: Option<usize>,
    by: i8,
}

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize, Deserialize)]
pub struct Convention {
    input: Vec<Shift>,
    output: i8,
    /// Each of the puzzle's two outputs, with what the answer gives in its place.
    pub(crate) stand_ins: Vec<StandIn>,
}

#[derive(Clone, Debug, Hash, PartialEq, Serialize, Deserialize)]
pub(crate) struct StandIn {
    pub expected: String,
    pub output: Vec<u8>,
}

impl TryFrom<BTreeMap<String, i8>> for CountsFrom {
    type Error = anyhow::Error;

    fn try_from(table: BTreeMap<String, i8>) -> Result<Self> {
        let mut counts = Self::default();
        for (key, first) in table {
            ensure!(first == 0 || first == 1, "`{key}` is what the cases count from: write 0 or 1");
            let number = key.strip_prefix("argument-").and_then(|it| it.parse::<usize>().ok());
            let by = 1 - 2 * first;
            match (&*key, number.and_then(|number| number.checked_sub(1))) {
                ("output", _) => counts.output = by,
                ("input", argument) | (_, argument @ Some(_)) => {
                    counts.input.push(Shift { argument, by })
                }
                _ => bail!(
                    "`{key}` counts nothing; write `input`, `output`, or one such as `argument-2`"
                ),
            }
        }
        Ok(counts)
    }
}

impl CountsFrom {
    /// Every way of counting that it allows, the cases' own first.
    pub(crate) fn conventions(&self) -> Vec<Convention> {
        let with = |(input, output): (&[Shift], i8)| Convention {
            input: input.into(),
            output,
            ..Convention::default()
        };
        let (none, input) = (&[][..], &self.input[..]);
        let mut all = Vec::new();
        for convention in
            [(none, 0), (input, self.output), (input, 0), (none, self.output)].map(with)
        {
            all.extend(Some(convention).filter(|it| !all.contains(it)));
        }
        all
    }
}

impl Convention {
    /// `None` if it takes the input as it is.
    pub(super) fn input(&self, input: &[u8]) -> Option<Vec<u8>> {
        if self.input.is_empty() {
            return None;
        }
        let input = String::from_utf8_lossy(input);
        let is_number = |piece: &&str| {
            values(piece.trim_end_matches([',', ' ', '\n']))
                .is_ok_and(|it| it.iter().all(|it| it.is_number()))
        };
        let pieces = pieces(&input);
        // Beside a number, a list is what is indexed.
        let has_number = pieces.iter().any(is_number);
        let counted = |(at, piece): (usize, &&str)| {
            let applies = |shift: &&Shift| {
                shift.argument.map_or(!has_number || is_number(piece), |it| it == at)
            };
            shifted(piece, self.input.iter().find(applies).map_or(0, |shift| shift.by))
        };
        Some(pieces.iter().enumerate().map(counted).collect::<String>().into())
    }

    /// Towards the answer's way of counting with a `direction` of 1, and back with -1.
    pub(super) fn output(&self, output: &[u8], direction: i8) -> Option<Vec<u8>> {
        (self.output != 0)
            .then(|| shifted(&String::from_utf8_lossy(output), self.output * direction).into())
    }

    /// What a reader must know of it, each the end of a sentence that starts "It".
    pub fn remarks(&self) -> Vec<String> {
        let from = |by: i8| i8::from(by > 0);
        let input = self.input.iter().map(|shift| match shift.argument {
            Some(at) => format!("counts its argument {} from {}", at + 1, from(shift.by)),
            None => format!("counts its input from {}", from(shift.by)),
        });
        let output =
            (self.output != 0).then(|| format!("counts its output from {}", from(self.output)));
        let stand_in =
            |StandIn { expected, output }: &StandIn| match crate::visible::around(output, 0, 40) {
                nothing if nothing.is_empty() => format!("nothing for {expected}"),
                output => format!("`{output}` for {expected}"),
            };
        let is_own = self
            .stand_ins
            .iter()
            .any(|it| !it.expected.as_bytes().eq_ignore_ascii_case(&it.output));
        let stand_ins = Vec::from_iter(self.stand_ins.iter().map(stand_in)).join(" and ");
        input.chain(output).chain(is_own.then(|| format!("gives {stand_ins}"))).collect()
    }
}

/// `text` with `by` added to each integer that is a word of its own, outside quotes.
fn shifted(text: &str, by: i8) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || "-._".contains(c);
    let mut is_quoted = false;
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        let number = word.parse::<i128>().ok().filter(|_| !is_quoted && by != 0);
        is_quoted ^= piece.ends_with('"');
        let shifted = number.and_then(|number| number.checked_add(by.into()));
        shifted.map_or(piece.into(), |number| format!("{number}{}", &piece[word.len()..]))
    };
    text.split_inclusive(|c| !is_in_word(c)).map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_counts_is_shifted() {
        for (table, input, counted) in [
            ("input = 1", "[5, 6], 2\n", "[5, 6], 1\n"),
            ("input = 0", "[0, 2, -1]", "[1, 3, 0]"),
            ("argument-3 = 0", "\"a 1\" 7 7", "\"a 1\" 7 8"),
            ("input = 1", "n = 10", "n = 9"),
        ] {
            let other = &toml::from_str::<CountsFrom>(table).unwrap().conventions()[1];
            assert_eq!(other.input(input.as_bytes()).unwrap(), counted.as_bytes());
        }
    }
}
