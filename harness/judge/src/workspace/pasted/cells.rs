//! The cells of a table's row, and which of them are the input.

use std::ops::Range;

use super::label::{has_digit, is_among, words};
use super::title::{INPUT_NAMES, OUTPUT_NAMES};
use super::{ambiguity, arrow};
use crate::value::{masked, values};

/// Columns after the output that are no part of it.
const ASIDES: &str = "comment comments explanation note notes reason why";
/// What divides a row that is a sentence, perhaps after `should`.
pub const VERBS: &str = "become give output print produce return yield";

/// Such as ` gives ` or ` should print `, with its spaces.
pub fn verb(row: &str) -> Option<&str> {
    let words = Vec::from_iter(row.split(' '));
    let is_verb = |at: &usize| {
        let is_modal = is_among(words[at - 1], "should must would");
        let stem = if is_modal { Some(words[*at]) } else { words[*at].strip_suffix('s') };
        stem.is_some_and(|stem| VERBS.split(' ').any(|verb| verb == stem))
    };
    let at = (1..words.len().saturating_sub(1)).find(is_verb)?;
    let first = if words[at].ends_with('s') { at } else { at - 1 };
    let end = |word: usize| words[..word].iter().map(|it| it.len() + 1).sum::<usize>();
    row.get(end(first).checked_sub(1)?..end(at + 1))
}

/// Which of `count` columns are the input, and which the output.
pub fn sides(count: usize, names: Option<&[&str]>) -> Option<[Range<usize>; 2]> {
    let names = names.unwrap_or_default();
    let is = |known, at: usize| names.get(at).is_some_and(|name| names_a_side(name, known));
    let end = (2..count).find(|&at| is(ASIDES, at)).unwrap_or(count);
    // Such as `f(n, k)` after `n` and `k`.
    let is_of_all_before = |at: usize| {
        let arguments =
            names.get(at).and_then(|name| name.split_once('(')).map(|(_, rest)| words(rest));
        arguments.is_some_and(|arguments| arguments.eq(names[..at].iter().copied()))
    };
    let surely = (1..end).find(|&at| is("output result resulting", at));
    let Some(output) = surely.or((1..end).find(|&at| is(OUTPUT_NAMES, at) || is_of_all_before(at)))
    else {
        let is_reversed = is(OUTPUT_NAMES, 0) && is(INPUT_NAMES, 1);
        return (end == 2).then_some(if is_reversed { [1..2, 0..1] } else { [0..1, 1..2] });
    };
    // Beside a column that is called the input, one with another name may be a step on the way.
    let are_inputs = !is(INPUT_NAMES, 0) || (0..output).all(|at| is(INPUT_NAMES, at));
    // After the column that is called just the output, the others only explain it.
    let is_whole = is(INPUT_NAMES, 0) && is_among(names[output], "output");
    let is_last =
        output + 1 == end || is_whole && !(output + 1..end).any(|at| is(OUTPUT_NAMES, at));
    (are_inputs && is_last).then_some([0..output, output..output + 1])
}

pub fn names_a_side(text: &str, known: &str) -> bool {
    let named = text.split(" (").next().unwrap_or_default();
    words(if has_digit(named) { named } else { text }).any(|word| is_among(word, known))
}

/// What stands between the `mark`s outside quotes and brackets, up to any remark.
pub fn cells<'a>(row: &'a str, mark: &str) -> Vec<&'a str> {
    let mut masked = masked(row);
    let remark = [" # ", " // "].iter().filter_map(|it| masked.find(it)).min();
    masked.truncate(remark.filter(|&at| masked[..at].trim().contains(mark)).unwrap_or(row.len()));
    let mut start = 0;
    let cell = |piece: &str| {
        start += piece.len() + mark.len();
        row[start - mark.len() - piece.len()..start - mark.len()].trim()
    };
    masked.split(mark).map(cell).filter(|cell| !cell.is_empty()).collect()
}

/// An arrow among the names of columns stands where a gap does among their cells.
pub fn gaps(row: &str) -> Vec<&str> {
    let is_heading = |(input, output): &(&str, &str)| !has_digit(input) && !has_digit(output);
    arrow::split(row)
        .filter(is_heading)
        .map_or_else(|| cells(row, "  "), |(input, output)| vec![input.trim(), output.trim()])
}

/// Without the comma or the full stop that ends a value.
pub fn without_comma(cell: &str) -> &str {
    let bare = cell.strip_suffix(',').or(cell.strip_suffix('.').filter(|_| values(cell).is_err()));
    bare.filter(|it| !it.is_empty() && values(it).is_ok()).unwrap_or(cell)
}

pub fn spaces(row: &str) -> Vec<&str> {
    cells(row, " ")
}

/// Without a last cell such as `(the smallest)`.
pub fn without_asides(mut cells: Vec<&str>) -> Vec<&str> {
    let has_several = cells.len() > 2;
    cells.pop_if(|last| {
        let is_bracketed = last.starts_with('(') && values(last).is_err();
        has_several
            && (is_bracketed && words(last).any(|word| word.len() > 1)
                || last.starts_with("* ") && ambiguity::is_prose(last))
    });
    cells
}
