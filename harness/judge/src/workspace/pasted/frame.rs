//! An input among words, as in `n = 3`, `Size 3:` or `>> 3`.

use super::arrow;
use super::label::{self, has_digit, words};
use crate::value::{leading_values, values};

/// How many lines a sentence is compared with, so that many sentences are still read quickly.
const MOST_COMPARED: usize = 200;

/// A line's values, with the words around them.
pub struct Framed<'a> {
    pub before: &'a str,
    pub input: &'a str,
    pub after: &'a str,
}

pub fn framed(line: &str) -> Option<Framed<'_>> {
    if let Some((label::Label::Input, input)) = label::label(line, false)
        && (!input.is_empty() || !has_digit(line))
    {
        let is_input = !input.is_empty() && !words(input).any(|it| label::is_among(it, "output"));
        return is_input.then_some(Framed { before: "input", input, after: "" });
    }
    if let Some((before @ (">" | ">>" | ">>>"), input)) = line.split_once(' ') {
        let input = input.split("  #").next().unwrap_or_default();
        return Some(Framed { before, input, after: "" });
    }
    if let Some(input) = line.strip_prefix(">>").filter(|it| it.starts_with(char::is_alphanumeric))
    {
        return Some(Framed { before: ">>", input, after: "" });
    }
    if let Some(input) = line.strip_suffix(':').filter(|it| !it.is_empty() && !it.contains(' ')) {
        let is_data = has_digit(input) || input.chars().count() == 1;
        return is_data.then_some(Framed { before: "", input, after: ":" });
    }
    let starts_value = |&(at, c): &(usize, char)| {
        c.is_ascii_digit()
            || "[(\"'-".contains(c) && !(c == '\'' && line[..at].ends_with(char::is_alphabetic))
    };
    let (start, _) = line.char_indices().find(starts_value)?;
    let unended = line.trim_end_matches([':', '.', ')']).get(start..)?;
    let (found, rest) = leading_values(unended);
    let end = start + unended.len() - rest.len();
    let (before, after) = (&line[..start], &line[end..]);
    let is_frame = |text| !has_digit(text) && arrow::split(text).is_none();
    let has_names = before.contains('=') && line[start..].contains('=');
    let is_apart = before.is_empty() || before.ends_with([' ', '=', ':']);
    let has_frame = !before.trim().is_empty() || after == "." || values(line).is_err();
    let input = &line[if has_names { 0 } else { start }..end];
    (!found.is_empty() && is_apart && has_frame && is_frame(before) && is_frame(after))
        .then_some(Framed { before, input, after })
}

/// Whether another line is the same sentence about another input.
pub fn comes_again(line: &str, lines: &[&str]) -> bool {
    let Some(first) = framed(line) else { return false };
    let mut others = lines.iter().take(MOST_COMPARED).filter_map(|line| framed(line));
    others.any(|it| it.input != first.input && (it.before, it.after) == (first.before, first.after))
}
