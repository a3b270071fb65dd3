//! What the other cases say about one side.

use std::collections::BTreeSet;

use super::doubt::{self, Ambiguity};
use super::label::words;
use crate::value::{Value, values};

/// How the file writes its inputs, or its outputs.
pub struct ColumnStyle<'a> {
    all: usize,
    pub values: usize,
    /// How many values a side may have.
    counts: BTreeSet<usize>,
    unquoted_strings: usize,
    /// Every side that is not empty.
    written: BTreeSet<&'a str>,
    /// Whether there are single numbers, and nothing else but such as `12,345`.
    is_of_numbers: bool,
    is_of_lists: bool,
    /// Whether some side surely has a remark in brackets.
    has_asides: bool,
    has_side_without_brackets: bool,
    /// Whether every side calls the same function.
    is_of_calls: bool,
}

impl<'a> ColumnStyle<'a> {
    pub fn of(sides: impl Iterator<Item = &'a str> + Clone) -> Self {
        let written =
            sides.clone().filter(|side| !side.is_empty() && !doubt::stands_for_nothing(side));
        let is_number = |side| matches!(values(side).as_deref(), Ok([Value::Number(_)]));
        let mut unmarked =
            written.clone().filter(|side| !doubt::may_have_thousands(side)).peekable();
        let is_list = |side| matches!(values(side).as_deref(), Ok([Value::List(_)]));
        let is_of_lists = written.clone().next().is_some() && written.clone().all(is_list);
        let unquoted_strings = written.clone().filter(|side| values(side).is_err()).count();
        let has_asides =
            written.clone().any(|side| doubt::without_aside(side, |_| false).is_some());
        let has_side_without_brackets = written.clone().any(|side| !side.contains('('));
        let names: BTreeSet<_> = written.clone().map(doubt::called_name).collect();
        Self {
            all: sides.count(),
            counts: written.clone().flat_map(values).map(|values| values.len()).collect(),
            written: written.clone().collect(),
            values: written.count() - unquoted_strings,
            unquoted_strings,
            is_of_lists,
            has_asides,
            has_side_without_brackets,
            is_of_calls: names.len() == 1 && !names.contains(&None),
            is_of_numbers: unmarked.peek().is_some() && unmarked.all(is_number),
        }
    }

    /// What `side` means, if it has words in brackets that are not data.
    pub fn without_words<'s>(&self, side: &'s str) -> Option<&'s str> {
        let empty = (self.unquoted_strings > 0).then_some("").or(self.is_of_lists.then_some("[]"));
        doubt::without_aside(side, |count| self.has_asides || self.counts.contains(&count))
            .or(doubt::before_phrase(side).filter(|before| self.written.contains(before)))
            .or(empty.filter(|_| doubt::stands_for_nothing(side)))
    }

    pub fn check(&self, side: &str, is_headed: bool) -> Result<(), Ambiguity> {
        // Values in any number are a list without brackets, which may be empty.
        let may_be_empty = self.unquoted_strings > 0 || self.counts.len() > 2;
        let doubt = if side.is_empty() && !may_be_empty {
            "a side is missing; write an empty one as \"\" or []"
        } else if doubt::may_have_thousands(side) && (self.is_of_numbers || side.contains(",0")) {
            "its commas may mark thousands; drop them, or add a space after each"
        } else if self.has_asides && doubt::ends_in_brackets(side) {
            doubt::MAY_BE_REMARK
        } else if self.values > self.unquoted_strings && doubt::is_badly_quoted(side) {
            "a quote stands inside its quotes; put a backslash before it"
        } else if is_headed && doubt::is_prose(side) && self.values * 2 >= self.all {
            "it may be a sentence or an input; start it with `# `, or put it in quotes"
        } else {
            return doubt::check_side(side);
        };
        Err(doubt.into())
    }

    pub fn check_input(&self, input: &str, output: &str) -> Result<(), Ambiguity> {
        if self.is_of_calls {
            return Err("it may be a call; write only its arguments, or put it in quotes".into());
        }
        let has_words = input.rsplit(" (").next().is_some_and(|last| words(last).next().is_some());
        let stands_out = self.has_side_without_brackets && !output.contains('(');
        match stands_out && has_words && doubt::ends_in_brackets(input) {
            true => Err("it may end in a remark; remove that, or put the input in quotes".into()),
            false => Ok(()),
        }
    }

    /// Whether `output` is a few words, where nearly all others are values and the input has none.
    pub fn is_odd_one(&self, output: &str, input: &str) -> bool {
        let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
        self.values >= 4 * self.unquoted_strings
            && values(output).is_err()
            && !output.contains('\n')
            && output.split(' ').filter(is_word).count() > 1
            && !input.contains(char::is_alphabetic)
    }
}
