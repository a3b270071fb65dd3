//! Titles: lines that describe the cases and are none themselves.

use super::ambiguity::{is_prose, stands_for_nothing};
use super::arrow;
use super::label::{has_digit, has_new_word, is_among, is_comment, is_made_of, is_word, words};
use crate::value::{leading_values, values};

const SUBJECTS: &str = "case cases example examples sample samples test testcase testcases tests";
const QUALIFIERS: &str = "a additional and big bigger data edge extra few i input inputs large larger \
    long longer more o other output outputs simple small some";
pub const INPUT_NAMES: &str = "input inputs in stdin";
pub const OUTPUT_NAMES: &str =
    "output outputs result results answer ans out expected solution stdout";

/// Such as `Test cases`, `**Example 2:**` or `Case #1`.
pub fn is_about_cases(line: &str) -> bool {
    // `Example 2 (with a gap)`
    let numbered =
        line.split_once(" (").filter(|(name, _)| name.ends_with(|c: char| c.is_ascii_digit()));
    let line = numbered
        .filter(|(_, note)| !has_digit(note) && arrow::split(line).is_none())
        .map_or(line, |it| it.0);
    words(line).any(|word| is_among(word, SUBJECTS))
        && words(line).all(|word| is_among(word, SUBJECTS) || is_among(word, QUALIFIERS))
        && !line.contains(['"', '\'', '[', '>', '→', ','])
        && !line.split_once(':').is_some_and(|(_, after)| after.contains(char::is_alphanumeric))
}

/// Whether it is a title even where any word could be an input or an output.
pub fn is_surely_about_cases(line: &str) -> bool {
    is_about_cases(line) && line.trim().contains([' ', ':'])
}

/// Such as `2)` or `2:`.
pub fn is_numbering(line: &str) -> bool {
    line.strip_suffix([')', ':']).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Words and a colon, such as `With negative numbers:`.
pub fn is_introduction(line: &str) -> bool {
    line.trim_end_matches('*').ends_with(':') && words(line).any(|word| word.len() > 1)
}

/// Words in brackets.
pub fn is_aside(line: &str) -> bool {
    let inside =
        line.trim().trim_end_matches('.').strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    inside.is_some_and(|it| it.split(' ').take(2).filter(|word| is_word(word)).count() == 2)
}

/// A whole sentence, or the dots that stand for more cases.
pub fn is_remark(line: &str) -> bool {
    let line = line.trim();
    let is_sentence = line.starts_with(char::is_uppercase) && line.ends_with(['.', ':', '!', ')']);
    let spoken = line.split(' ').filter(|word| is_word(word));
    let is_address = line.starts_with("http") && line.contains("://") && !line.contains(' ');
    !line.is_empty() && is_ellipsis(line)
        || is_address
        || is_explanation(line)
        || is_among(line, "etc etc.")
        || is_aside(line)
        || is_sentence && spoken.count() >= 4 && !line.contains(['\t', '|']) && !line.contains("  ")
}

/// Such as `...`, perhaps once in each column. One dot alone could be a picture's.
fn is_ellipsis(line: &str) -> bool {
    line.split_whitespace().all(|it| ["...", "....", ".....", "…", "⋮"].contains(&it))
}

/// Such as `Explanation: it is odd`.
pub fn is_explanation(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| is_among(name.trim(), "explanation reason"))
}

/// Whether the lines of a paragraph are about the cases. A sentence may run over several.
pub fn are_remarks(paragraph: &[&str]) -> bool {
    let spoken = |line: &str| line.split(' ').filter(|word| is_word(word)).count();
    let is_wordy = |line: &&str| spoken(line) >= 6 && !line.contains("  ");
    is_explanation(paragraph[0])
        || paragraph.iter().all(|line| is_remark(line) || is_wordy(line))
            && paragraph[0].starts_with(|c: char| !c.is_lowercase())
}

/// Such as `n  k  Output`.
pub fn names_columns(line: &str) -> bool {
    let is_output = |word| is_among(word, "output outputs result");
    !is_data(line)
        && (2..=6).contains(&words(line).count())
        && words(line).last().is_some_and(is_output)
}

/// How many lines have an arrow, and how many of those are of each kind.
#[derive(Default)]
pub struct ArrowCounts {
    pub all: usize,
    data_inputs: usize,
    data_outputs: usize,
    value_inputs: usize,
    missing_outputs: usize,
}

impl ArrowCounts {
    pub fn of(lines: &[&str]) -> Self {
        let mut counts = Self::default();
        let uncommented = lines.iter().filter(|line| !is_comment(line));
        for (input, output) in uncommented.filter_map(|line| arrow::split(line)) {
            counts.all += 1;
            counts.data_inputs += usize::from(is_data(input));
            counts.data_outputs += usize::from(is_data(output));
            counts.value_inputs += usize::from(values(input).is_ok());
            counts.missing_outputs += usize::from(output.is_empty());
        }
        counts
    }

    pub fn ends_every_line(&self) -> bool {
        self.all > 1 && self.missing_outputs == self.all
    }

    /// For a line that is not data on either side, as no other would be asked about.
    pub fn company(&self, is_first: bool, is_underlined: bool) -> Company {
        let others = self.all.saturating_sub(1);
        let is_usual = |data: usize| data > 0 && data * 10 >= others * 9;
        Company {
            inputs_are_data: is_usual(self.data_inputs),
            outputs_are_data: is_usual(self.data_outputs),
            inputs_are_values: others > 2 && self.value_inputs == others,
            are_many: others > 5,
            is_first,
            is_underlined,
        }
    }
}

/// What the other lines with an arrow hold, which tells `n -> f(n)` from `abc -> cba`.
#[derive(Clone, Copy)]
pub struct Company {
    /// Whether there are some, and every input has a digit, a bracket or a quote.
    inputs_are_data: bool,
    outputs_are_data: bool,
    /// Whether no case comes before this line in its paragraph.
    is_first: bool,
    is_underlined: bool,
    /// Whether there are several, and every input is values.
    inputs_are_values: bool,
    are_many: bool,
}

pub enum ArrowLine {
    Case,
    Title,
    Unclear,
}

pub fn classify(input: &str, output: &str, company: Company, opens_file: bool) -> ArrowLine {
    let unremarked = output.split(" #").next().and_then(|text| text.split(" //").next());
    let (input, output) = (input.trim(), unremarked.unwrap_or(output).trim());
    let names_input = words(input).any(|word| is_among(word, INPUT_NAMES));
    let names_output = words(output).take(3).any(|word| is_among(word, OUTPUT_NAMES));
    let has_words = |side| words(side).next().is_some();
    if !has_words(input) || !has_words(output) || input.contains('\n') {
        return ArrowLine::Case;
    }
    if company.is_first && company.is_underlined && (names_output || !is_data(output)) {
        return ArrowLine::Title;
    }
    let is_about_format = words(input).take(6).any(|word| is_among(word, "format"));
    if opens_file && is_about_format && (company.inputs_are_data || company.outputs_are_data) {
        return ArrowLine::Title;
    }
    if [input, output].iter().any(|side| values(side).is_ok() || stands_for_nothing(side)) {
        return ArrowLine::Case;
    }
    let is_plain_title = is_among(input, INPUT_NAMES) && is_among(output, OUTPUT_NAMES);
    let is_letter = |side: &str| side.chars().count() == 1;
    let has_several = input.contains(',');
    let is_formula = output.ends_with(')') && !has_new_word(input, output);
    let Company { inputs_are_data, outputs_are_data, is_first, .. } = company;
    let stands_out = company.inputs_are_values && is_prose(input);
    let likely_case = if stands_out { ArrowLine::Unclear } else { ArrowLine::Case };
    match () {
        _ if is_plain_title => ArrowLine::Title,
        _ if !is_first => ArrowLine::Case,
        _ if names_output && (outputs_are_data || inputs_are_data || names_input) => {
            ArrowLine::Title
        }
        _ if is_among(output, "output") && (has_several || is_letter(input)) => ArrowLine::Title,
        _ if is_among(output, "output result") => ArrowLine::Unclear,
        _ if !opens_file => ArrowLine::Case,
        _ if names_input && (inputs_are_data || outputs_are_data) => ArrowLine::Title,
        _ if !inputs_are_data || !outputs_are_data || input == output => likely_case,
        _ if has_digit(input) || has_digit(output) => likely_case,
        _ if is_formula || is_among(input, "n") => ArrowLine::Title,
        _ if words(input).chain(words(output)).all(is_letter) && output.len() > 1 => {
            ArrowLine::Title
        }
        _ if has_several && !output.contains(", ") => ArrowLine::Title,
        // As in `abc -> cba` above `123 -> 321`.
        _ if !is_letter(input) && is_made_of(input, output) => ArrowLine::Case,
        _ if company.inputs_are_values && company.are_many => ArrowLine::Title,
        _ => ArrowLine::Unclear,
    }
}

/// Whether `side` is surely not the name of something.
fn is_data(side: &str) -> bool {
    has_digit(side) || !leading_values(side).0.is_empty()
}
