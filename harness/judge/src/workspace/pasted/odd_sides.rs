//! The [doubts](super::doubts) that one side raises, seen beside the others.

use std::collections::HashSet;

use super::ambiguity::is_prose;
use super::label::{first_word, has_digit, has_new_word, is_among, is_word, words};
use super::title::is_explanation;
use crate::value::{Value, quoted, truth, values};

/// A line of text that is this wide and full was probably broken to fit the page.
const PAGE_WIDTH: usize = 60;

/// What to look for in a side that is no values, and what to say of it.
type Doubt = (fn(&Side) -> bool, &'static str);

const DOUBTS: [Doubt; 9] = [
    (has_escape, "its backslashes may start escapes; put the side in quotes"),
    (is_wrapped, "its lines may be one, broken to fit the page; join them"),
    (has_gap, CUT_SHORT),
    (is_sum, "it may stand for a number; write that out"),
    (has_choice, "it offers a choice; keep one"),
    (is_many_inputs, "it may be several inputs; put one on each line"),
    (ends_in_remark, "it may end in a remark; remove that"),
    (has_remark_below, "a remark may stand below it; remove that"),
    (describes, "it may describe a value; write the value"),
];
const CUT_SHORT: &str = "it may be cut short; write all of it";

/// All the inputs, or all the outputs.
pub struct Column {
    /// Whether most are numbers, lists or strings in quotes.
    is_of_values: bool,
    is_quoted: bool,
    has_dots: bool,
    has_single_line: bool,
    /// Whether each starts with one of two words such as `yes` and `no`, and some are only that.
    is_of_answers: bool,
}

struct Side<'a> {
    text: &'a str,
    /// The other side of its case.
    other: &'a str,
    column: &'a Column,
    is_line: bool,
}

impl Column {
    pub fn of<'a>(sides: impl ExactSizeIterator<Item = &'a str> + Clone) -> Self {
        let most =
            |is: fn(&str) -> bool| 2 * sides.clone().filter(|it| is(it)).count() > sides.len();
        let starts = HashSet::<_>::from_iter(sides.clone().map(|side| first_word(side).0));
        let are_two = starts.len() == 2 && sides.len() > 3 && !starts.contains("");
        Self {
            is_of_values: most(|side| values(side).is_ok()),
            is_quoted: most(|side| matches!(values(side).as_deref(), Ok([Value::Text(_)]))),
            has_dots: most(ends_in_dots),
            has_single_line: sides.clone().any(|side| !side.contains('\n')),
            is_of_answers: are_two && sides.clone().any(|side| starts.contains(side)),
        }
    }

    /// `other` is the other side of the same case.
    pub fn doubt(&self, text: &str, other: &str) -> Option<&'static str> {
        if ends_in_dots(text)
            && words(text).next().is_some()
            && !self.has_dots
            && !other.contains('.')
        {
            return Some(CUT_SHORT);
        }
        let side = Side { text, other, column: self, is_line: !text.contains('\n') };
        // A truth value is followed by no more of its side.
        let is_text =
            values(text).is_err() || text.split_once("  ").is_some_and(|it| truth(it.0).is_some());
        DOUBTS.iter().find(|(applies, _)| is_text && applies(&side)).map(|(_, doubt)| *doubt)
    }
}

fn ends_in_dots(side: &str) -> bool {
    side.trim_end_matches('"').ends_with("...")
}

fn has_escape(&Side { text, other, is_line, .. }: &Side) -> bool {
    let escapes = ["\\n", "\\t", "\\r", "\\x0", "\\x1", "\\x7", "\\u"];
    is_line && !other.contains('\\') && escapes.iter().any(|escape| text.contains(escape))
}

fn is_wrapped(Side { text, column, .. }: &Side) -> bool {
    let widths = Vec::from_iter(text.lines().map(|line| line.chars().count()));
    let [width, full @ .., last] = &widths[..] else { return false };
    column.has_single_line
        && *width >= PAGE_WIDTH
        && last < width
        && full.iter().all(|it| it == width)
}

/// Such as `01 02 ... FF` or `3.????`.
fn has_gap(&Side { text, is_line, .. }: &Side) -> bool {
    let is_open = text.ends_with("??") && values(text.trim_end_matches('?')).is_ok();
    is_line && has_digit(text) && (text.contains(" ... ") || is_open)
}

/// Such as `2^31-1`, among numbers.
fn is_sum(Side { text, column, .. }: &Side) -> bool {
    let is_of_numbers = text.chars().all(|c| c.is_ascii_digit() || "^*+- ".contains(c));
    column.is_of_values && is_of_numbers && text.contains(['^', '*']) && has_digit(text)
}

/// Such as `0 or 1`, as an input that may count from either.
fn has_choice(Side { text, .. }: &Side) -> bool {
    let choices = Vec::from_iter(text.split(" or ").map(|it| it.trim().parse::<i64>().ok()));
    matches!(choices[..], [Some(first), Some(second)] if first.checked_add(1) == Some(second))
}

/// Such as `ab, cd, ef, gh, ij` under `Truthy:`.
fn is_many_inputs(Side { text, other, .. }: &Side) -> bool {
    truth(other).is_some() && text.matches(", ").count() > 3 && text.split(", ").all(is_word)
}

fn ends_in_remark(&Side { text, other, column, is_line }: &Side) -> bool {
    let is_new = |mark: &str| !other.contains(mark.trim());
    let in_brackets = text.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    let has_aside = in_brackets.is_some_and(|(before, aside)| {
        !before.contains('(') && is_new("(") && aside.split(' ').all(is_word)
    });
    let has_comment = [" // ", " # "].iter().any(|mark| text.contains(mark) && is_new(mark));
    let has_footnote =
        text.strip_suffix('*').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
    let has_column = text.split_once("  ").is_some_and(|(first, _)| {
        truth(first).is_some()
            || truth(other).is_some() && !first.is_empty() && values(first).is_ok()
    });
    let has_reason =
        [":", ",", ". ", " (", " -"].iter().any(|it| first_word(text).1.starts_with(it));
    let is_commented = |row: &str| row.split_once(" //").is_some_and(|(_, it)| is_prose(it));
    text.lines().any(is_commented) && is_new("//")
        || is_line
            && (has_aside
                || has_comment
                || has_column
                || has_footnote && is_new("*") && has_digit(other)
                || has_reason && column.is_of_answers
                || column.is_quoted && quoted(text).is_some())
}

fn has_remark_below(Side { text, .. }: &Side) -> bool {
    let after_gap = text.split_once("\n\n").filter(|(_, rest)| is_prose(rest));
    let in_brackets = text
        .rsplit_once('\n')
        .filter(|(_, last)| last.starts_with('(') && words(last).any(|word| word.len() > 3));
    let sentence = text.rsplit_once('\n').filter(|(_, last)| is_prose(last));
    after_gap.or(in_brackets).or(sentence).is_some_and(|(top, _)| values(top).is_ok())
        || text.lines().skip(1).any(is_explanation)
}

/// Such as `[2 spaces]`, `(48 bars)` or `a<newline>b`; or, among values, a sentence or `undefined`.
fn describes(&Side { text, other, column, is_line }: &Side) -> bool {
    let is_blank =
        |word: &str| is_among(word, "space spaces newline newlines linefeed tab tabs empty");
    let stands_in = |inside: &str| match inside.split_once(' ') {
        Some((count, what)) if count.parse::<u8>().is_ok() => is_word(what),
        _ => words(inside).count() < 3 && words(inside).any(is_blank),
    };
    let opened = text.split(['[', '<', '{', '(']).skip(1);
    let mut enclosed = opened.filter_map(|it| Some(it.split_once([']', '>', '}', ')'])?.0));
    let is_phrase = text.starts_with('[') && !text.contains(',') && words(text).count() > 1;
    let is_worded = (is_prose(text) || is_phrase || is_among(text, "undefined unspecified"))
        && has_new_word(text, other);
    is_line && (enclosed.any(stands_in) || column.is_of_values && is_worded)
}
