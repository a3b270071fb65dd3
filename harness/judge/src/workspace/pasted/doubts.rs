//! Cases that are clear as they are written, but that a question seldom means as written.
//!
//! Quotes cannot settle all of them, and a saved file must go on reading as it did. So they are
//! refused only while the file has the line that `golf new` adds for them.

use std::collections::{HashMap, HashSet};

use super::ambiguity::is_prose;
use super::label::{has_digit, is_among, words};
use super::paste::{Paste, PastedCase, Refusal};
use super::picture::is_rectangle;
use crate::value::{Value, quoted, truth, values};

pub const UNSURE: &str = "# unsure: delete this line if the cases mean just what they say";

/// A line of text that is this wide and full was probably broken to fit the page.
const PAGE_WIDTH: usize = 60;

pub fn about(Paste { cases, titles, .. }: &Paste) -> Vec<Refusal> {
    let titles = HashSet::<_>::from_iter(titles);
    let inputs = Column::of(cases.iter().map(|case| &*case.input));
    let outputs = Column::of(cases.iter().map(|case| &*case.output));
    let mut first_outputs = HashMap::new();
    let doubts =
        cases.iter().enumerate().filter_map(|(at, PastedCase { line, input, output, .. })| {
            let differs = *first_outputs.entry(input).or_insert(output) != output;
            let reason = (differs
                .then_some("its input has another output above; keep one of them"))
            .or_else(|| about_first(cases).filter(|_| at == 0))
            .or_else(|| {
                let goes_on = at > 0 && titles.contains(&(line - 1)) && is_prose(input);
                goes_on.then_some("the line above may start its input; label it with `Input:`")
            })
            .or_else(|| inputs.doubt(input, output))
            .or_else(|| outputs.doubt(output, input))
            .or_else(|| outputs.doubt_as_output(output, input))?;
            Some(Refusal {
                line: *line,
                reason: format!("{reason}, or delete the line `# unsure…`"),
            })
        });
    doubts.collect()
}

/// What the whole block shows of its first case.
fn about_first(cases: &[PastedCase]) -> Option<&'static str> {
    let (first, others) = cases.split_first()?;
    let is_name = |side: &str| !has_digit(side) && values(side).is_err() && words(side).count() > 0;
    let is_numeric = |side: &str| words(side).all(|word| word.len() < 2);
    let different = HashSet::<_>::from_iter(cases.iter().map(|case| &case.input)).len();
    let counts = |side: &str| values(side).map_or(0, |all| all.len());
    let is_capitalised = |side: &str| side.starts_with(char::is_uppercase);
    let all = |is: &dyn Fn(&str) -> bool| others.iter().all(|it| is(&it.input) && is(&it.output));
    let is_made_of_input = first.output.chars().all(|c| first.input.contains(c));
    let has_names = is_name(&first.input) && is_name(&first.output) && !is_made_of_input;
    let stands_out = all(&is_numeric) && !is_numeric(&(first.input.clone() + &first.output))
        || all(&|side| !is_capitalised(side))
            && is_capitalised(&first.input)
            && is_capitalised(&first.output);
    let is_alone_in_words = all(&|side| values(side).is_ok())
        && [&first.input, &first.output].iter().all(|side| values(side).is_err());
    if others.len() > 2 && (has_names && stands_out || is_alone_in_words && !is_made_of_input) {
        Some("it may name the sides; start it with `# `")
    } else if others.is_empty()
        && counts_up(&first.input)
        && counts(&first.input) == counts(&first.output)
    {
        Some("each column may be a case; write one a line")
    } else if others.is_empty()
        && first.input.lines().count() > 2
        && first.input.lines().count() == first.output.lines().count()
        && !is_rectangle(&Vec::from_iter(first.output.lines()))
    {
        Some("each of its lines may be a case; write them with `->`")
    } else if cases.len() > 3 && 2 * different <= cases.len() {
        Some("most inputs come again, so spaces may be a part of them; put them in quotes")
    } else {
        None
    }
}

/// Whether `side` is such as `1 2 3 4 5`.
pub(super) fn counts_up(side: &str) -> bool {
    let numbers =
        side.split([' ', '\t', ',', '|']).filter(|it| !it.is_empty()).map(str::parse::<i32>);
    numbers.collect::<Result<Vec<_>, _>>().is_ok_and(|all| {
        all.len() > 4 && all.windows(2).take(4).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    })
}

/// All the inputs, or all the outputs.
struct Column<'a> {
    /// Whether most are numbers, lists or strings in quotes.
    is_of_values: bool,
    is_quoted: bool,
    has_dots: bool,
    has_single_line: bool,
    /// The words that are a whole side, if every side starts with one of a few such as `yes`.
    answers: HashSet<&'a str>,
}

impl<'a> Column<'a> {
    fn of(sides: impl ExactSizeIterator<Item = &'a str> + Clone) -> Self {
        let most =
            |is: fn(&str) -> bool| 2 * sides.clone().filter(|it| is(it)).count() > sides.len();
        let starts = HashSet::<_>::from_iter(sides.clone().map(first_word));
        let are_few = starts.len() == 2 && sides.len() > 3 && !starts.contains("");
        Self {
            is_of_values: most(|side| values(side).is_ok()),
            is_quoted: most(|side| matches!(values(side).as_deref(), Ok([Value::Text(_)]))),
            has_dots: most(ends_in_dots),
            has_single_line: sides.clone().any(|side| !side.contains('\n')),
            answers: sides.filter(|side| are_few && starts.contains(side)).collect(),
        }
    }

    /// `other` is the other side of the same case.
    fn doubt(&self, side: &str, other: &str) -> Option<&'static str> {
        let is_text = values(side).is_err();
        let is_line = is_text && !side.contains('\n');
        let is_sum = side.contains(['^', '*'])
            && side.chars().all(|c| c.is_ascii_digit() || "^*+- ".contains(c));
        let is_open = side.contains("??") && values(side.trim_end_matches('?')).is_ok();
        let is_cut = ends_in_dots(side) && !self.has_dots && !other.contains('.');
        Some(match () {
            _ if is_line && has_escape(side) && !other.contains('\\') => {
                "its backslashes may start escapes; put the side in quotes"
            }
            _ if is_text && self.has_single_line && is_wrapped(side) => {
                "its lines may be one, broken to fit the page; join them"
            }
            _ if is_line && side.contains(" ... ") && has_digit(side)
                || is_cut && words(side).count() > 0
                || is_open && has_digit(side) =>
            {
                "it may be cut short; write all of it"
            }
            _ if is_line && self.is_of_values && is_sum && has_digit(side) => {
                "it may stand for a number; write that out"
            }
            _ if is_line && !other.contains('(') && ends_in_words(side) => {
                "it may end in a remark; remove that"
            }
            _ if is_text
                && side
                    .split_once("\n\n")
                    .is_some_and(|(top, rest)| values(top).is_ok() && is_prose(rest)) =>
            {
                "a remark may follow its values; remove that"
            }
            _ if is_line
                && truth(other).is_some()
                && side.matches(", ").count() > 3
                && side.split(", ").all(is_word) =>
            {
                "it may be several inputs; put one on each line"
            }
            _ if is_line && self.is_quoted && quoted(side).is_some() => {
                "something follows its closing quote; remove that"
            }
            _ if is_line && names_blanks(side)
                || is_line && self.is_of_values && describes(side, other) =>
            {
                "it may describe a value; write the value"
            }
            _ => return None,
        })
    }

    fn doubt_as_output(&self, output: &str, input: &str) -> Option<&'static str> {
        let rest = &output[first_word(output).len()..];
        let is_reasoned = !self.answers.is_empty()
            && [":", ",", " (", " -"].iter().any(|it| rest.starts_with(it));
        let has_column = |side: &str| {
            side.split_once("  ")
                .is_some_and(|(first, _)| !first.is_empty() && values(first).is_ok())
                && values(side).is_err()
        };
        let has_column = output.split_once("  ").is_some_and(|(first, _)| truth(first).is_some())
            || has_column(output)
            || truth(output).is_some() && has_column(input) && !input.contains('\n');
        let has_comment =
            [" // ", " # "].iter().any(|it| output.contains(it) && !input.contains(it.trim()));
        let has_footnote = output.trim_end_matches('*').ends_with(|c: char| c.is_ascii_digit())
            && output.ends_with('*')
            && !input.contains('*');
        (!output.contains('\n')
            && (is_reasoned
                || has_footnote
                || has_column
                || has_comment && quoted(output).is_none()))
        .then_some("it may end in a remark; put ` # ` before it")
    }
}

fn first_word(side: &str) -> &str {
    super::label::first_word(side).0
}

fn ends_in_dots(side: &str) -> bool {
    side.trim_end_matches('"').ends_with("...")
}

fn has_escape(side: &str) -> bool {
    ["\\n", "\\t", "\\r", "\\x0", "\\x1", "\\x7", "\\u"].iter().any(|escape| side.contains(escape))
}

fn is_wrapped(side: &str) -> bool {
    let widths = Vec::from_iter(side.lines().map(|line| line.chars().count()));
    let [full @ .., last] = &widths[..] else { return false };
    full.first().is_some_and(|&width| {
        width >= PAGE_WIDTH && *last < width && full.iter().all(|it| *it == width)
    })
}

fn is_word(text: &str) -> bool {
    text.len() > 1 && text.chars().all(char::is_alphabetic)
}

/// Such as `U (up)`.
fn ends_in_words(side: &str) -> bool {
    let aside = side.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    aside.is_some_and(|(before, aside)| !before.contains('(') && aside.split(' ').all(is_word))
}

/// Such as `[2 spaces]`, `(48 bars)` or `a<newline>b`.
fn names_blanks(side: &str) -> bool {
    let enclosed = side
        .split(['[', '<', '{', '('])
        .skip(1)
        .filter_map(|it| it.split_once([']', '>', '}', ')']));
    let is_blank = |word| is_among(word, "space spaces newline newlines linefeed tab tabs empty");
    let counts = |inside: &str| {
        inside
            .split_once(' ')
            .is_some_and(|(count, what)| count.parse::<u8>().is_ok() && is_word(what))
    };
    enclosed
        .into_iter()
        .any(|(it, _)| counts(it) || words(it).count() < 3 && words(it).any(is_blank))
}

/// Whether `side` is a sentence, and not made of the words of the `other`.
fn describes(side: &str, other: &str) -> bool {
    let is_bracketed = side.starts_with('[') && !side.contains(',');
    (is_prose(side) || is_bracketed && words(side).count() > 1)
        && words(side).any(|word| !other.contains(word))
}
