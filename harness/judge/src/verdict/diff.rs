//! A few lines that show where an output goes wrong, however long it is.

use golf_compare::pieces::{blocks, lines, tokens, trimmed, whole_lines, without_final_newline};
use golf_compare::{Compare, Comparison, Leeway, Paired};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

use crate::visible::{around, counted, thousands};

/// Agreeing lines shown before and after the first difference.
const CONTEXT: usize = 2;
/// The most lines shown from each side of it.
const MOST: usize = 5;
/// Only this many lines from the first difference on are aligned, which keeps a diff instant.
const WINDOW: usize = 300;
const WIDTH: usize = 90;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub change: Change,
    /// Safe to print.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Same,
    Missing,
    Extra,
    /// A remark about the diff itself.
    Note,
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.change {
            Change::Same => write!(f, "  {}", self.text),
            Change::Missing => write!(f, "- {}", self.text),
            Change::Extra => write!(f, "+ {}", self.text),
            Change::Note => write!(f, "({})", self.text),
        }
    }
}

/// Empty exactly when the two agree.
pub fn diff(comparison: Comparison, expected: &[u8], output: &[u8]) -> Vec<Line> {
    let (leeway, expected) = (comparison.leeway, &*comparison.nearest(expected, output));
    match comparison.mode {
        Compare::Exact => in_order(leeway, whole_lines(expected), whole_lines(output), "line"),
        Compare::Quine => in_order(
            leeway,
            whole_lines(expected),
            whole_lines(without_final_newline(output)),
            "line",
        ),
        Compare::Lines | Compare::Prefix => {
            in_order(leeway, lines(expected), lines(output), "line")
        }
        Compare::Tokens => in_order(leeway, tokens(expected), tokens(output), "token"),
        Compare::UnorderedLines => in_any_order(leeway, lines(expected), lines(output), "line"),
        Compare::UnorderedBlocks => {
            let [expected, output] = [expected, output].map(trimmed);
            in_any_order(leeway, blocks(&expected), blocks(&output), "block")
        }
    }
}

fn in_order<'a, I: Iterator<Item = &'a [u8]> + Clone>(
    leeway: Leeway,
    expected: I,
    output: I,
    unit: &str,
) -> Vec<Line> {
    let same =
        expected.clone().zip(output.clone()).take_while(|(a, b)| leeway.matches(a, b)).count();
    let skipped = same.saturating_sub(CONTEXT);
    let window = |items: &I| items.clone().skip(skipped).take(WINDOW).collect::<Vec<_>>();
    let (old, new) = (window(&expected), window(&output));
    let respelled = leeway.respell(&old, &new);
    if respelled == new {
        return Vec::new();
    }
    let first = |items: &[&'a [u8]]| items.get(same - skipped).copied().unwrap_or_default();
    let (wanted, got) = (first(&old), first(&new));
    let is_long = wanted.len().max(got.len()) > WIDTH && !wanted.is_empty() && !got.is_empty();
    let before = &got[..leeway.first_difference(got, wanted).min(got.len())];
    let column = before.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64 + 1;
    let column = if is_long { format!(", column {}", thousands(column)) } else { String::new() };

    let operations = capture_diff_slices(Algorithm::Myers, &respelled, &new);
    let mut shown = Vec::new();
    let (mut missing, mut extra, mut agreeing, mut is_cut) = (0, 0, 0, false);
    for change in operations.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
        let (kind, count, most) = match change.tag() {
            ChangeTag::Equal if missing + extra > 0 => (Change::Same, &mut agreeing, CONTEXT),
            ChangeTag::Equal => (Change::Same, &mut 0, CONTEXT),
            ChangeTag::Delete => (Change::Missing, &mut missing, MOST),
            ChangeTag::Insert => (Change::Extra, &mut extra, MOST),
        };
        *count += 1;
        if *count <= most && !(is_cut && kind == Change::Same) {
            shown.push((kind, change.value()));
        } else if kind == Change::Same {
            break;
        } else {
            is_cut = true;
        }
    }
    let summary = format!(
        "first difference at {unit} {}{column}; expected {}, got {}",
        thousands(same as u64 + 1),
        counted(expected.count() as u64, unit),
        thousands(output.count() as u64)
    );
    let mut lines = focused(leeway, &shown, missing == extra);
    lines.push(Line { change: Change::Note, text: summary });
    lines
}

fn in_any_order<'a, I: Iterator<Item = &'a [u8]> + Clone>(
    leeway: Leeway,
    expected: I,
    output: I,
    unit: &str,
) -> Vec<Line> {
    let paired = Paired::of(leeway, expected.clone(), output.clone());
    let (mut shown, mut notes) = (Vec::new(), Vec::new());
    for (change, pieces, paired, word) in [
        (Change::Missing, expected, paired.expected, "missing"),
        (Change::Extra, output, paired.output, "extra"),
    ] {
        let mut unmatched = pieces.zip(paired).filter(|(_, is_paired)| !is_paired);
        shown.extend(unmatched.by_ref().take(MOST).map(|(text, _)| (change, text)));
        if let more @ 1.. = unmatched.count() {
            let text = format!("and {}", counted(more as u64, &format!("more {word} {unit}")));
            notes.push((shown.len(), Line { change: Change::Note, text }));
        }
    }
    let mut lines = focused(leeway, &shown, false);
    notes.into_iter().rev().for_each(|(place, note)| lines.insert(place, note));
    lines
}

/// Cuts each long line to where it departs from its counterpart on the other side. That is the
/// one in the same place if the changes `pair_up`, or else the one that it follows the longest.
fn focused(leeway: Leeway, shown: &[(Change, &[u8])], pair_up: bool) -> Vec<Line> {
    let focus = |index: usize, change: Change, text: &[u8]| {
        let others = shown.iter().filter(|(other, _)| ![change, Change::Same].contains(other));
        let mut departures = others.map(|(_, other)| leeway.first_difference(text, other));
        let place = shown[..index].iter().filter(|(other, _)| *other == change).count();
        match change {
            Change::Same => None,
            _ if pair_up => departures.nth(place),
            _ => departures.max(),
        }
    };
    let cut =
        |(index, &(change, text))| line(change, text, focus(index, change, text).unwrap_or(0));
    shown.iter().enumerate().map(cut).collect()
}

fn line(change: Change, text: &[u8], focus: usize) -> Line {
    let text = if text.is_empty() { "(blank line)".into() } else { around(text, focus, WIDTH) };
    Line { change, text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use golf_compare::{LetterCase, Tolerance, agree};

    fn drawn(compare: Compare, expected: &str, output: &[u8]) -> Vec<String> {
        let sign = |line: &Line| [" ", "-", "+", "@"][line.change as usize].to_owned() + &line.text;
        diff(compare.into(), expected.as_bytes(), output).iter().map(sign).collect()
    }

    #[test]
    fn invisible_differences_are_shown() {
        assert_eq!(drawn(Compare::Lines, "a\n", b"\na\n")[..2], ["+(blank line)", " a"]);
        assert_eq!(drawn(Compare::Lines, "a\n", b"a\0\xff\n")[..2], ["-a", r"+a\0\xff"]);
        assert_eq!(drawn(Compare::Exact, "a\n", b"a\r\n")[..2], [r"-a\n", r"+a\r\n"]);
    }

    #[test]
    fn unordered_output_shows_only_what_is_missing_or_extra() {
        assert_eq!(
            drawn(Compare::UnorderedLines, "a\nb\nc\n", b"c\nc\nx\na\n"),
            ["-b", "+c", "+x"]
        );
    }

    #[test]
    fn what_the_comparison_forgives_is_not_shown_as_a_change() {
        let tolerance = Some(Tolerance { absolute: 0.1, relative: 0.0 });
        let leeway = Leeway { case: LetterCase::Ignored, tolerance };
        let comparison = Comparison { leeway, ..Compare::Lines.into() };
        let lines = diff(comparison, "A\nlost\nÉ\n1\n".as_bytes(), "a\né\n1.01\n".as_bytes());
        let drawn = Vec::from_iter(lines.iter().map(Line::to_string));
        assert_eq!(drawn[..4], ["  A", "- lost", "  É", "  1"]);
    }

    #[test]
    fn each_long_line_is_shown_where_it_differs() {
        let long = |start: &str, at: usize, mark: &str| {
            format!("{start}{}{mark}{}\n", "é".repeat(at), "z".repeat(200))
        };
        let expected = long("a", 100, "X") + &long("b", 400, "X");
        let output = long("a", 100, "Y") + &long("b", 400, "Y");
        for (compare, output) in [
            (Compare::Lines, output.clone()),
            (Compare::Lines, format!("first\n{output}")),
            (Compare::UnorderedLines, output.clone()),
        ] {
            let lines = drawn(compare, &expected, output.as_bytes());
            let marked = |mark| lines.iter().filter(|line| line.contains(mark)).count();
            assert_eq!([marked("éXz"), marked("éYz")], [2, 2], "{lines:?}");
        }
        let lines = drawn(Compare::Lines, &expected, output.as_bytes());
        assert!(lines[4].starts_with("@first difference at line 1, column 102;"), "{lines:?}");
    }

    #[test]
    fn one_line_missing_from_a_long_output_is_one_line_of_diff() {
        let expected: String = (0..293_930).map(|n| format!("{n}\n")).collect();
        let output = expected.replace("\n200000\n", "\n");
        let note = "@first difference at line 200,001; expected 293,930 lines, got 293,929";
        assert_eq!(
            drawn(Compare::Lines, &expected, output.as_bytes()),
            [" 199998", " 199999", "-200000", " 200001", " 200002", note]
        );
    }

    #[test]
    fn any_bytes_give_a_short_safe_diff_that_shows_a_change_exactly_when_they_disagree() {
        let mut rng = fastrand::Rng::with_seed(4);
        for round in 0..4000 {
            let length = if round % 50 == 0 { 900 } else { 5 };
            let [expected, output] = [(); 2].map(|()| -> Vec<u8> {
                (0..rng.usize(..length))
                    .map(|_| *rng.choice(b"aA12\n\n\n \r\0\x1b\xc3\xa9").unwrap())
                    .collect()
            });
            let leeway = Leeway {
                case: rng.choice([LetterCase::Matters, LetterCase::Ignored]).unwrap(),
                tolerance: rng.bool().then_some(Tolerance { absolute: 1.0, relative: 0.0 }),
            };
            use Compare::*;
            for mode in [Exact, Lines, Tokens, UnorderedLines, UnorderedBlocks] {
                let compare = Comparison { leeway, ..mode.into() };
                let lines = diff(compare, &expected, &output);
                let changed =
                    lines.iter().any(|l| matches!(l.change, Change::Missing | Change::Extra));
                assert_eq!(changed, !agree(compare, &expected, &output));
                assert!(
                    lines.len() <= 16 && !lines.iter().any(|l| l.text.contains(char::is_control))
                );
            }
        }
    }
}
