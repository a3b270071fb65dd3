//! What a puzzle's inputs and outputs are. All its cases show that together, and no single one can.

use std::borrow::Cow;
use std::fmt;

use super::number::Number;
use super::parse::{Unquoted, truth, values_with, without_names};
use super::side::{Brackets, lone_string, readings};
use super::tree::Value;

#[derive(Clone, Debug, Default, Hash, PartialEq)]
pub struct Shape {
    pub input: SideShape,
    pub output: SideShape,
    /// Whether printed output is compared as a value where it is not known to be text: on pasted
    /// cases, and on generated ones of a puzzle that has such, or whose reference returns values.
    pub has_values: bool,
    /// Whether some string ends in a space, so that it cannot be an accident.
    pub(crate) spaces_count: bool,
}

/// The inputs, or the outputs.
#[derive(Clone, Debug, Default, Hash, PartialEq)]
pub struct SideShape {
    pub kind: Kind,
    pub(crate) brackets: Brackets,
    /// Whether the values always have the same names, as in `n = 5`. Names that vary are text.
    has_names: bool,
    /// Whether some list is such as `[red, green]`, so that `[blue]` is one too.
    lists_have_words: bool,
}

#[derive(Clone, Debug, Default, Hash, PartialEq)]
pub enum Kind {
    Integer,
    Decimal,
    Truth,
    Char,
    Text,
    /// Several lines without brackets, whose layout counts.
    Picture,
    List(Box<Kind>),
    Tuple(Vec<Kind>),
    /// The values differ in kind, or there are none. Each is then what it looks like.
    #[default]
    Any,
}

/// std prints no longer tuple.
const LONGEST_TUPLE: usize = 12;
/// So many values without brackets, in every case, are more likely arguments than a list.
const MOST_ARGUMENTS: usize = 4;
/// Looking for tuples doubles the work at each depth.
const DEEPEST_TUPLE: usize = 3;

impl Shape {
    /// `cases` are inputs and outputs as a question writes them.
    pub(crate) fn of_pasted(cases: &[[&str; 2]]) -> Self {
        let strings = cases.iter().flatten().flat_map(|side| values_with(side, Unquoted::Words));
        let ends_in_space = |value: &Value| matches!(value, Value::Text(it) if it.trim_end() != it);
        let spaces_count =
            strings.flatten().any(|value| value.leaves().into_iter().any(ends_in_space));
        Self { has_values: true, spaces_count, ..Self::of(cases, lone_string) }
    }

    /// Text from a file is never notation: quotes around it are a part of it.
    pub(crate) fn of_files(cases: &[[&str; 2]]) -> Self {
        let mut shape = Self::of(cases, |text| lone_string(text).map(|_| text.into()));
        shape.output.brackets = Brackets::Optional;
        shape
    }

    fn of(cases: &[[&str; 2]], string: fn(&str) -> Option<String>) -> Self {
        let [input, output] = [0, 1].map(|side| {
            SideShape::of(&Vec::from_iter(cases.iter().map(|case| case[side])), string)
        });
        Self { input, output, has_values: false, spaces_count: false }
    }

    /// The types of a function's arguments that would take the inputs.
    pub fn parameters(&self) -> Vec<String> {
        match &self.input.kind {
            Kind::Tuple(parts) => parts.iter().map(|part| part.rust(true)).collect(),
            kind => vec![kind.rust(true)],
        }
    }

    /// A first line that suits the cases, such as `//: fn(&str) -> i64`.
    pub fn signature_line(&self) -> String {
        format!("//: fn({}) -> {}", self.parameters().join(", "), self.output.kind.rust(false))
    }

    /// The text that stands for a function's result, as a stored case would hold it.
    pub fn spell(&self, value: &Value) -> String {
        let is_text = matches!(self.output.kind, Kind::Char | Kind::Text | Kind::Picture);
        let row = |row: &Value| {
            let numbers = || {
                Some(
                    Vec::from_iter(row.clone().into_items().ok()?.iter().map(Value::to_string))
                        .join(" "),
                )
            };
            let is_drawn = |text: &String| !text.contains(char::is_control);
            row.as_string().filter(is_drawn).or_else(numbers).unwrap_or_else(|| row.to_string())
        };
        match (value, value.as_string()) {
            (Value::Text(text), _) => text.clone(),
            (_, Some(text)) if is_text => text,
            (Value::List(rows), _) if self.output.kind == Kind::Picture => {
                Vec::from_iter(rows.iter().map(row)).join("\n")
            }
            _ => self.output.kind.apply(value.clone()).to_string(),
        }
    }
}

impl SideShape {
    fn of(sides: &[&str], string: fn(&str) -> Option<String>) -> Self {
        let mut names = sides.iter().filter_map(|side| Some(without_names(side)?.1));
        let has_names = names.next().is_some_and(|first| names.all(|other| other == first));
        let lists_have_words = sides.iter().any(|side| {
            is_bracketed(side) && side.contains(char::is_alphanumeric) && side.contains(',')
        });
        let mut shape = Self { has_names, lists_have_words, ..Self::default() };
        let value = |side: &&str| {
            string(side).map_or_else(
                || shape.as_written(side),
                |it| Some((Value::Text(it), Brackets::Written)),
            )
        };
        let Some((mut values, brackets)): Option<(Vec<_>, Vec<_>)> =
            sides.iter().map(value).collect()
        else {
            return Self { kind: Kind::Picture, brackets: Brackets::Optional, ..shape };
        };
        if brackets.contains(&Brackets::Optional) {
            shape.brackets = Brackets::Optional;
            let is_text = |value: &Value| matches!(value, Value::Word(it) if values_with(it, Unquoted::Refused).is_err());
            if values.iter().any(is_text) {
                return Self { kind: Kind::Text, ..shape };
            }
            values = values.into_iter().map(into_list).collect();
        }
        let count = |value: &Value| value.clone().into_items().map_or(0, |items| items.len());
        let are_few = values.len() > 1
            && !brackets.contains(&Brackets::Written)
            && values
                .iter()
                .all(|it| count(it) == count(&values[0]) && count(it) <= MOST_ARGUMENTS);
        let kind = match Kind::of(&Vec::from_iter(&values), 0) {
            Kind::List(item) if are_few => Kind::Tuple(vec![*item; count(&values[0])]),
            kind => kind,
        };
        Self { kind, ..shape }
    }

    /// What a side looks like alone, unless that is a picture, and whether it left brackets out.
    fn as_written(&self, side: &str) -> Option<(Value, Brackets)> {
        let text = self.without_names(side);
        let may_have_words = self.has_names || self.lists_have_words && is_bracketed(&text);
        let with_words = || values_with(&text, Unquoted::Phrases).ok().filter(|_| may_have_words);
        Some(match values_with(&text, Unquoted::Refused).ok().or_else(with_words) {
            all if text.contains('\n') && !(is_bracketed(&text) && all.is_some()) => return None,
            Some(mut all) if all.len() == 1 => (all.remove(0), Brackets::Written),
            Some(all) if all.len() > 1 => (Value::List(all), Brackets::Optional),
            _ => (Value::Word(text.into()), Brackets::Written),
        })
    }

    /// The one value that a side is, where no signature says more.
    pub fn value(&self, side: &str) -> Value {
        match (&self.kind, self.as_written(side)) {
            (Kind::Char | Kind::Text | Kind::Picture, _) | (_, None) => Value::Text(side.into()),
            (Kind::List(_), Some((value, _))) => self.kind.apply(into_list(value)),
            (_, Some((value, _))) => self.kind.apply(value),
        }
    }

    fn without_names<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let bare = self.has_names.then(|| without_names(text)).flatten();
        bare.map_or(text.into(), |(bare, _)| bare.into())
    }

    /// Every value that `text` can stand for here.
    pub(crate) fn readings(&self, text: &str) -> Vec<Value> {
        // Words side by side are never in brackets.
        let is_text = matches!(self.kind, Kind::Char | Kind::Text);
        readings(
            &self.without_names(text),
            if is_text { Brackets::Optional } else { self.brackets },
        )
        .collect()
    }
}

impl Kind {
    /// The kind of the values that stand in one place of every case.
    fn of(values: &[&Value], depth: usize) -> Self {
        let lists = Vec::from_iter(values.iter().filter_map(|value| match value {
            Value::List(items) => Some(items),
            _ => None,
        }));
        let all = |is: fn(&Value) -> bool| values.iter().all(|value| is(value));
        let is_sentinel = |value: &&Value| matches!(value, Value::Word(_)) && !value.is_number();
        if values.is_empty() {
            Self::Any
        } else if lists.len() == values.len() {
            Self::of_lists(&lists, depth + 1)
        } else if !lists.is_empty() {
            let is_bracket = |value: &&Value| {
                value.as_text().is_some_and(|it| it.contains(['[', '(', ']', ')']))
            };
            if values.iter().any(is_bracket) { Self::Text } else { Self::Any }
        } else if all(|it| it.is_number() && !it.as_number().is_some_and(|it| it.is_padded())) {
            let is_decimal =
                values.iter().flat_map(|it| it.as_number()).any(|it: Number| it.is_decimal());
            if is_decimal { Self::Decimal } else { Self::Integer }
        } else if all(|it| it.as_truth().is_some()) {
            Self::Truth
        } else if all(|it| it.as_text().is_some_and(|text| text.chars().count() == 1)) {
            Self::Char
        } else if all(|it| matches!(it, Value::Word(_)))
            && is_one_word(values.iter().copied().filter(is_sentinel))
            && values.iter().any(|it| it.is_number())
        {
            Self::Any
        } else {
            Self::Text
        }
    }

    fn of_lists(lists: &[&Vec<Value>], depth: usize) -> Self {
        let item = Self::of(&Vec::from_iter(lists.iter().copied().flatten()), depth);
        let length = lists[0].len();
        if depth > DEEPEST_TUPLE
            || !(2..=LONGEST_TUPLE).contains(&length)
            || lists.iter().any(|list| list.len() != length)
        {
            return Self::List(item.into());
        }
        let parts = Vec::from_iter(
            (0..length)
                .map(|at| Self::of(&Vec::from_iter(lists.iter().map(|list| &list[at])), depth)),
        );
        if parts.iter().all(|part| *part == item) {
            Self::List(item.into())
        } else {
            Self::Tuple(parts)
        }
    }

    /// A Rust type that holds such a value.
    pub fn rust(&self, is_borrowed: bool) -> String {
        let all = |parts: &[Self]| Vec::from_iter(parts.iter().map(|it| it.rust(false))).join(", ");
        match (self, is_borrowed) {
            (Self::Integer, _) | (Self::Any, false) => "i64".into(),
            (Self::Decimal, _) => "f64".into(),
            (Self::Truth, _) => "bool".into(),
            (Self::Char, _) => "char".into(),
            (Self::Text | Self::Picture | Self::Any, true) => "&str".into(),
            (Self::Text | Self::Picture, false) => "String".into(),
            (Self::List(item), true) => format!("&[{}]", item.rust(false)),
            (Self::List(item), false) => format!("Vec<{}>", item.rust(false)),
            (Self::Tuple(parts), _) => format!("({})", all(parts)),
        }
    }

    /// How many lists deep it is.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::List(item) => 1 + item.depth(),
            Self::Tuple(parts) => 1 + parts.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// The kind of the item at `index` of such a value.
    pub(crate) fn item(&self, index: usize) -> &Self {
        match self {
            Self::List(item) => item,
            Self::Tuple(parts) => parts.get(index).unwrap_or(&Self::Any),
            _ => &Self::Any,
        }
    }

    /// `value`, with all that is a string here marked as one.
    pub(crate) fn apply(&self, value: Value) -> Value {
        match (self, value) {
            (Self::Char | Self::Text, Value::Word(word)) => Value::Text(word),
            (Self::Text, value @ (Value::Bytes(_) | Value::List(_))) => {
                value.as_string().map_or(value, Value::Text)
            }
            (_, Value::List(items)) => {
                Value::List((0..).zip(items).map(|(at, it)| self.item(at).apply(it)).collect())
            }
            (_, value) => value,
        }
    }
}

fn is_bracketed(text: &str) -> bool {
    text.trim_start().starts_with(['[', '(', '{'])
}

/// Where lists lack their brackets, one value is a list of one and none an empty list.
fn into_list(value: Value) -> Value {
    match value {
        Value::List(_) => value,
        Value::Word(word) if word.is_empty() => Value::List(Vec::new()),
        _ => Value::List(vec![value]),
    }
}

/// Whether all are the same word, as `error` among numbers, or are truth values.
fn is_one_word<'a>(mut words: impl Iterator<Item = &'a Value>) -> bool {
    let first = words.next();
    first.is_some()
        && words.all(|word| Some(word) == first || word.as_text().and_then(truth).is_some())
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer => f.write_str("integer"),
            Self::Decimal => f.write_str("decimal"),
            Self::Truth => f.write_str("truth value"),
            Self::Char => f.write_str("character"),
            Self::Text => f.write_str("string"),
            Self::Picture => f.write_str("picture"),
            Self::List(item) => write!(f, "[{item}]"),
            Self::Tuple(parts) => {
                write!(f, "({})", Vec::from_iter(parts.iter().map(Self::to_string)).join(", "))
            }
            Self::Any => f.write_str("any"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cases_together_give_the_kind() {
        for (sides, kind) in [
            (&["1", "-20"][..], "integer"),
            (&["1", "2.5"], "decimal"),
            (&["1", "007"], "string"),
            (&["1", "error", "2"], "any"),
            (&["'a'", "'5'", "7"], "character"),
            (&["true", "0"], "truth value"),
            (&["true", "story", "5"], "string"),
            (&["1", "1 2\n3 4"], "picture"),
            (&["[1,\n2]", "[]"], "[integer]"),
            (&["5", "5, 32", ""], "[integer]"),
            (&["1 2", "3 4"], "(integer, integer)"),
            (&["[1], 2", "[], 3"], "([integer], integer)"),
            (&["[hello, big]", "[route, 66, a]"], "[string]"),
            (&["[[1], 2]", "[3]"], "[any]"),
            (&["s = 'ab', n = 2", "s = c d, n = 1"], "(string, integer)"),
            (&["a=2, b=1", "x=1, y=2"], "string"),
            (&["()", "(()"], "string"),
            (&["1 2", "a b"], "string"),
        ] {
            assert_eq!(SideShape::of(sides, lone_string).kind.to_string(), kind, "{sides:?}");
        }
    }
}
