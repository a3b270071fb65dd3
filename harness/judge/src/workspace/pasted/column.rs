//! What the other cases say about one side.

use std::collections::HashSet;

use super::ambiguity::{self, Ambiguity};
use super::label::{has_new_word, is_word, words};
use crate::value::{Value, truth, values};

/// How the file writes its inputs, or its outputs.
pub struct ColumnStyle<'a> {
    all: usize,
    pub values: usize,
    /// How many values a side may have.
    counts: HashSet<usize>,
    unquoted_strings: usize,
    /// Every side that is not empty.
    written: HashSet<&'a str>,
    /// Whether there are single numbers, and nothing else but such as `12,345`.
    is_of_numbers: bool,
    is_of_lists: bool,
    /// Whether some side surely has a remark in brackets.
    has_asides: bool,
    has_side_without_brackets: bool,
    has_side_without_equation: bool,
    has_truth_value: bool,
}

impl<'a> ColumnStyle<'a> {
    pub fn of(sides: impl Iterator<Item = &'a str> + Clone) -> Self {
        let written =
            sides.clone().filter(|side| !side.is_empty() && !ambiguity::stands_for_nothing(side));
        let is_number = |side| matches!(values(side).as_deref(), Ok([one]) if one.is_number());
        let mut unmarked =
            written.clone().filter(|side| !ambiguity::may_have_thousands(side)).peekable();
        let is_list = |side| matches!(values(side).as_deref(), Ok([Value::List(_)]));
        let is_of_lists = written.clone().next().is_some() && written.clone().all(is_list);
        let unquoted_strings = written.clone().filter(|side| values(side).is_err()).count();
        let has_asides =
            written.clone().any(|side| ambiguity::without_aside(side, |_| false).is_some());
        let has_side_without_brackets = written.clone().any(|side| !side.contains('('));
        let has_side_without_equation = written.clone().any(|side| !side.contains(['=', '<', '>']));
        let has_truth_value = written.clone().any(|side| truth(side).is_some());
        Self {
            all: sides.count(),
            counts: written.clone().flat_map(values).map(|values| values.len()).collect(),
            written: written.clone().collect(),
            values: written.count() - unquoted_strings,
            unquoted_strings,
            is_of_lists,
            has_asides,
            has_side_without_brackets,
            has_side_without_equation,
            has_truth_value,
            is_of_numbers: unmarked.peek().is_some() && unmarked.all(is_number),
        }
    }

    pub fn has(&self, side: &str) -> bool {
        self.written.contains(side)
    }

    /// What `side` means, if it has words in brackets that are not data.
    pub fn without_words<'s>(&self, side: &'s str) -> Option<&'s str> {
        let empty = (self.unquoted_strings > 0).then_some("").or(self.is_of_lists.then_some("[]"));
        ambiguity::without_aside(side, |count| self.has_asides || self.counts.contains(&count))
            .or(ambiguity::before_phrase(side).filter(|before| self.written.contains(before)))
            .or(empty.filter(|_| ambiguity::stands_for_nothing(side)))
    }

    pub fn check(&self, side: &str, is_headed: bool) -> Result<(), Ambiguity> {
        // Values in any number are a list without brackets, which may be empty.
        let is_rare = 2 * (self.values + self.unquoted_strings) >= self.all;
        let may_be_empty = is_rare && (self.unquoted_strings > 0 || self.counts.len() > 2);
        let ambiguity = if side.is_empty() && !may_be_empty {
            "a side is missing; write an empty one as \"\" or []"
        } else if ambiguity::may_have_thousands(side) && (self.is_of_numbers || side.contains(",0"))
        {
            "its commas may mark thousands; drop them, or add a space after each"
        } else if self.has_asides && ambiguity::ends_in_brackets(side) {
            ambiguity::MAY_BE_REMARK
        } else if self.values > self.unquoted_strings && ambiguity::is_badly_quoted(side) {
            "a quote stands inside its quotes; put a backslash before it"
        } else if is_headed
            && ambiguity::is_prose(side)
            && (self.values * 2 >= self.all || side.starts_with("Input "))
        {
            "it may be a sentence or an input; start it with `# `, or put it in quotes"
        } else {
            return ambiguity::check_side(side);
        };
        Err(ambiguity.into())
    }

    /// What could be wrong with `side`, given the `other` side of its case.
    pub fn check_beside(&self, side: &str, other: &str) -> Result<(), Ambiguity> {
        let last = side.rsplit('(').next().unwrap_or_default();
        let has_words =
            has_new_word(last, other) || side.contains('=') && words(last).next().is_some();
        let is_bracketed = side.starts_with('(') && side.ends_with(')') && side.contains(' ');
        let is_placeholder = side.starts_with('<')
            && side.ends_with('>')
            && ambiguity::is_prose(side)
            && self.written.iter().any(|it| !it.contains('<'))
            && !other.contains('<');
        let has_aside = has_words
            && (ambiguity::ends_in_brackets(side) || is_bracketed && values(side).is_err())
            && self.has_side_without_brackets
            && !other.contains('(');
        let is_reasoned = self.has_truth_value
            && matches!(values(side).as_deref(), Ok([first, Value::List(_), ..]) if first.as_text().and_then(truth).is_some());
        // Under a heading, an equation on only some of the lines shows why they are there.
        let is_worked_out =
            truth(other).is_some() && self.has_side_without_equation && side.contains(" = ");
        match has_aside || is_placeholder || is_reasoned || is_worked_out {
            true => Err("it may end in a remark; remove that, or put the side in quotes".into()),
            false => Ok(()),
        }
    }

    /// Whether `output` is a few words, where nearly all others are values and the input has none.
    pub fn is_odd_one(&self, output: &str, input: &str) -> bool {
        self.values >= 4 * self.unquoted_strings
            && values(output).is_err()
            && !output.contains('\n')
            && output.split(' ').filter(|word| is_word(word)).count() > 1
            && !input.contains(char::is_alphabetic)
    }
}
