//! Cases that are clear as they are written, but that a question seldom means as written.
//!
//! Quotes cannot settle all of them, and a saved file must go on reading as it did. So they are
//! refused only while the file has the line that `golf new` adds for them.

use std::collections::{HashMap, HashSet};

use super::ambiguity::is_prose;
use super::label::{counts_up, has_digit, is_made_of, words};
use super::odd_sides::Column;
use super::paste::{Paste, PastedCase, Refusal};
use super::picture::is_rectangle;
use crate::value::values;

pub const UNSURE: &str = "# unsure: delete this line if the cases mean just what they say";

pub fn about(Paste { cases, titles, doubts, .. }: &Paste) -> Vec<Refusal> {
    let inputs = Column::of(cases.iter().map(|case| &*case.input));
    let outputs = Column::of(cases.iter().map(|case| &*case.output));
    let (titles, mut first_outputs) = (HashSet::<_>::from_iter(titles), HashMap::new());
    let mut refusals = Vec::from_iter(doubts.iter().map(|it| refusal(it.line, it.reason)));
    for (at, &PastedCase { line, ref input, ref output, has_choices }) in cases.iter().enumerate() {
        let differs = *first_outputs.entry(input).or_insert(output) != output;
        let of_place = match at {
            0 => about_block(cases),
            _ if differs => Some("its input has another output above; keep one of them"),
            _ if titles.contains(&(line - 1)) && is_prose(input) => {
                Some("the line above may start its input; label it with `Input:`")
            }
            _ => None,
        };
        if let Some(doubt) = of_place
            .or(inputs.doubt(input, output))
            .or(outputs.doubt(output, input).filter(|_| !has_choices))
        {
            refusals.push(refusal(line, doubt));
        }
    }
    refusals.sort_by_key(|it| it.line);
    refusals
}

fn refusal(line: usize, doubt: &str) -> Refusal {
    Refusal { line, reason: format!("{doubt}, or delete the line `# unsure…`") }
}

/// What only the whole block shows.
fn about_block(cases: &[PastedCase]) -> Option<&'static str> {
    let different = HashSet::<_>::from_iter(cases.iter().map(|case| &case.input)).len();
    match cases {
        [only] if has_case_a_column(only) => Some("each column may be a case; write one a line"),
        [only] if has_case_a_line(only) => {
            Some("each of its lines may be a case; write them with `->`")
        }
        [first, others @ ..] if others.len() > 2 && names_sides(first, others) => {
            Some("it may name the sides; start it with `# `")
        }
        [_, _, _, _, ..] if 2 * different <= cases.len() => {
            Some("most inputs come again, so spaces may be a part of them; put them in quotes")
        }
        _ if cases.iter().all(has_margin) => {
            Some("every row is indented, perhaps only for the page; remove the margin")
        }
        _ => None,
    }
}

fn has_margin(PastedCase { output, .. }: &PastedCase) -> bool {
    output.contains('\n')
        && output.lines().all(|row| row.is_empty() || row.starts_with("    "))
        && values(output).is_err()
}

fn has_case_a_column(PastedCase { input, output, .. }: &PastedCase) -> bool {
    let count = |side| values(side).map(|all| all.len());
    counts_up(input) && count(input) == count(output)
}

fn has_case_a_line(PastedCase { input, output, .. }: &PastedCase) -> bool {
    let rows = Vec::from_iter(output.lines());
    let is_numbered = [input, output].iter().all(|side| side.starts_with("1. "));
    rows.len() > 2 && rows.len() == input.lines().count() && (is_numbered || !is_rectangle(&rows))
}

/// Whether both sides of the `first` case are words of a kind that no other side is.
fn names_sides(first: &PastedCase, others: &[PastedCase]) -> bool {
    let stands_out = |is: fn(&str) -> bool| {
        is(&first.input)
            && is(&first.output)
            && !others.iter().any(|it| is(&it.input) || is(&it.output))
    };
    // As in `abc -> cba` above `12 -> 21`.
    !is_made_of(&first.output, &first.input)
        && (stands_out(|side| values(side).is_err())
            || stands_out(|side| side.starts_with(char::is_uppercase) && !has_digit(side))
            || stands_out(|side| {
                words(side).next().is_some() && !has_digit(side) && !side.contains('"')
            }))
}
