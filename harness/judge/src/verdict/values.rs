//! Comparing an output with one side of a case: as a value, or as the text that it is.

use golf_compare::{Compare, Comparison, OneOf, agree};

use super::diff::{Change, Line, diff};
use super::sameness::{Sameness, items};
use crate::value::{Brackets, Kind, Shape, Value, lone_string, readings};
use crate::visible::around;
use crate::workspace::Truth;

/// What one case expects.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// Without its final newline.
    pub side: &'a str,
    /// Whether it is text, whatever it looks like.
    pub is_text: bool,
    /// Whether quotes around a printed string can only be notation.
    pub may_be_quoted: bool,
    /// Whether it lists several right outputs, with `or` between them.
    pub has_choices: bool,
    pub shape: &'a Shape,
    pub sameness: Sameness,
}

impl Wanted<'_> {
    pub fn accepts_printed(self, printed: &str) -> bool {
        self.choices().any(|choice| match choice.value() {
            Value::Text(text) => {
                let unquoted = || {
                    lone_string(printed)
                        .filter(|_| self.may_be_quoted && self.mode() != Compare::Exact)
                };
                self.same_output(&text, printed)
                    || unquoted().is_some_and(|it| self.sameness.of_text(&text, &it))
            }
            wanted => {
                self.same_output(choice.side, printed)
                    || self
                        .printed_values(printed)
                        .iter()
                        .any(|got| self.sameness.of_whole(&wanted, got))
            }
        })
    }

    pub fn accepts_returned(self, got: &Value) -> bool {
        self.choices().any(|choice| choice.is_text_of(got) || choice.is_value_of(got))
    }

    fn is_text_of(self, got: &Value) -> bool {
        match self.is_picture() {
            true => drawn(got).is_some_and(|picture| self.same_output(self.side, &picture)),
            false => self.sameness.of(&Value::Text(self.side.into()), got),
        }
    }

    fn is_value_of(self, got: &Value) -> bool {
        let is_line = |row: &Value| matches!(row, Value::Text(row) if row.chars().count() > 1);
        let may_be_value = match got {
            Value::Text(_) => self.shape.output.kind == Kind::List(Kind::Char.into()),
            // Strings are the lines of a picture, and never its words.
            Value::List(rows) => !(self.is_picture() && rows.iter().any(is_line)),
            _ => true,
        };
        may_be_value
            && self
                .shape
                .output
                .readings(self.side)
                .iter()
                .any(|it| self.sameness.of_whole(it, got))
    }

    pub fn diff_printed(self, printed: &str) -> Vec<Line> {
        let wanted = self.choices().next().unwrap_or(self).value();
        let alike = |got: &&Value| depth(got) == depth(&wanted);
        let values = self.printed_values(printed);
        match (&wanted, values.iter().find(alike).or(values.first())) {
            (Value::Text(_), _) | (_, None) => self.diff_text(printed),
            (_, Some(got)) => self.diff_values(&wanted, got),
        }
    }

    pub fn diff_returned(self, got: &Value) -> Vec<Line> {
        if let Some(first) = self.choices().next().filter(|_| self.has_choices) {
            return first.diff_returned(got);
        }
        let wanted = self.value();
        match (&wanted, got.as_string()) {
            _ if self.is_picture() => self.diff_text(&self.shape.spell(got)),
            (Value::Text(_), Some(got)) => self.diff_values(&wanted, &Value::Text(got)),
            _ if matches!(got, Value::Text(_)) => {
                self.diff_values(&Value::Text(self.side.into()), got)
            }
            _ => self.diff_values(
                &Self { is_text: false, ..self }.value(),
                &self.shape.output.kind.apply(got.clone()),
            ),
        }
    }

    /// For a side that was printed: the value that it stands for, as the cases would write it.
    pub fn respelled(self) -> Option<String> {
        let kind = &self.shape.output.kind;
        if self.sameness.truth == Truth::Nonzero {
            return Some(u8::from(self.side.trim().parse::<f64>().ok()? != 0.0).to_string());
        }
        let is_bare =
            self.shape.output.brackets == Brackets::Optional && self.mode() != Compare::Prefix;
        let wanted = Some(kind.depth()).filter(|&depth| depth > 0 && !is_bare)?;
        // A line may be one string, but only where the items are strings.
        let has_strings = matches!(kind.item(0), Kind::Text | Kind::Char);
        let fits = |it: &Value| {
            depth(it) == wanted
                && (has_strings || !it.leaves().iter().any(|it| matches!(it, Value::Text(_))))
        };
        let value = self.printed_values(self.side).into_iter().find(fits)?;
        Some(kind.apply(value).to_string())
    }

    fn mode(self) -> Compare {
        self.sameness.comparison.mode
    }

    /// Itself, unless it lists several right outputs.
    fn choices(self) -> impl Iterator<Item = Self> {
        let count = if self.has_choices { usize::MAX } else { 1 };
        self.side.splitn(count, OneOf::Line.between_choices()).map(move |side| Self {
            side,
            has_choices: false,
            ..self
        })
    }

    fn value(self) -> Value {
        if self.is_text {
            Value::Text(self.side.into())
        } else {
            self.shape.output.value(self.side)
        }
    }

    fn is_picture(self) -> bool {
        self.shape.output.kind == Kind::Picture
            || self.side.contains('\n') && matches!(self.value(), Value::Text(_))
    }

    fn printed_values(self, printed: &str) -> Vec<Value> {
        // A flood cannot be right, and as values it would take many times its size.
        if printed.len() > 4096 + 64 * self.side.len() || self.mode() == Compare::Exact {
            return Vec::new();
        }
        let mut whole = printed.trim_end().to_owned();
        if self.mode() == Compare::Prefix {
            close_brackets(&mut whole);
        }
        // Only blank lines show a last row that is empty.
        let ended = printed.strip_suffix('\n').filter(|ended| ended.ends_with('\n'));
        // A comma may follow each item.
        let whole =
            Vec::from_iter(whole.split('\n').map(|line| line.trim_end().trim_end_matches(',')))
                .join("\n");
        let mut values = Vec::from_iter(
            [&*whole].into_iter().chain(ended).flat_map(|it| readings(it, Brackets::Optional)),
        );
        if self.mode() == Compare::Prefix {
            values.extend(readings(&whole.replace('\n', " "), Brackets::Optional));
        }
        values
    }

    fn same_output(self, text: &str, output: &str) -> bool {
        let comparison = self.for_text(text);
        // A tolerance reaches only numbers that are words of their own.
        let apart = |text: &str| match comparison.leeway.tolerance {
            Some(_) => text
                .split_inclusive(DIVIDERS)
                .flat_map(|it| {
                    it.strip_suffix(DIVIDERS)
                        .map_or([it, "", "", ""], |word| [word, " ", &it[word.len()..], " "])
                })
                .collect(),
            None => text.to_owned(),
        };
        let same = |output: &str| {
            agree(comparison, apart(&ended(text)).as_bytes(), apart(output).as_bytes())
        };
        same(output) || same(&ended(output))
    }

    /// Spaces at the end of a line count where a string has some.
    fn for_text(self, text: &str) -> Comparison {
        let ends_in_space =
            text.ends_with('\n') || text.lines().any(|line| line != line.trim_end());
        let counts =
            self.shape.spaces_count && (self.is_text || self.shape.output.kind == Kind::Text);
        let is_strict = self.shape.has_values
            && (counts || ends_in_space && self.is_text)
            && self.mode() == Compare::Lines;
        Comparison {
            mode: if is_strict { Compare::Exact } else { self.mode() },
            ..self.sameness.comparison
        }
    }

    fn diff_text(self, output: &str) -> Vec<Line> {
        let output = ended(output.strip_suffix('\n').unwrap_or(output));
        diff(self.for_text(self.side), ended(self.side).as_bytes(), output.as_bytes())
    }

    /// Both are spelled alike, so that only a real difference shows.
    fn diff_values(self, wanted: &Value, got: &Value) -> Vec<Line> {
        let brief = |value: &Value| around(value.to_string().as_bytes(), 0, 30);
        let [a, b] = [wanted, got].map(Value::to_string);
        let mut lines = diff(Compare::Lines.into(), a.as_bytes(), b.as_bytes());
        lines.pop_if(|line| line.change == Change::Note);
        let (mut place, mut pair) = (String::new(), (wanted.clone(), got.clone()));
        while let (Value::List(a), Some(b)) = (&pair.0, items(&pair.1)) {
            if self.sameness.is_unordered() {
                let paired = self.sameness.pair(a, &b);
                let alone = |all: &[Value], paired: &[bool], what| {
                    Some(format!("{} is {what}", brief(&all[paired.iter().position(|it| !it)?])))
                };
                let text = alone(a, &paired.expected, "missing")
                    .or_else(|| alone(&b, &paired.output, "extra"));
                lines.extend(text.map(|text| Line { change: Change::Note, text }));
                break;
            }
            let Some(at) = a.iter().zip(&b).position(|(a, b)| !self.sameness.of(a, b)) else {
                break;
            };
            place += &format!("[{at}]");
            pair = (a[at].clone(), b[at].clone());
        }
        let text = format!(
            "first difference at {place}: expected {}, got {}",
            brief(&pair.0),
            brief(&pair.1)
        );
        lines.extend((!place.is_empty()).then_some(Line { change: Change::Note, text }));
        lines
    }
}

const DIVIDERS: [char; 10] = [',', ';', ':', '=', '[', ']', '(', ')', '{', '}'];

/// The picture that a string makes, or a list of them.
fn drawn(value: &Value) -> Option<String> {
    value.as_string().or_else(|| match value {
        Value::List(rows) => {
            Some(rows.iter().map(Value::as_string).collect::<Option<Vec<_>>>()?.join("\n"))
        }
        _ => None,
    })
}

fn depth(value: &Value) -> usize {
    match value {
        Value::List(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Ends a list that was cut off.
fn close_brackets(text: &mut String) {
    let mut closers = Vec::new();
    for c in text.chars() {
        match "([{".find(c) {
            Some(at) => closers.push(&")]}"[at..=at]),
            None if ")]}".contains(c) => drop(closers.pop()),
            None => {}
        }
    }
    text.extend(closers.into_iter().rev());
}

fn ended(text: &str) -> String {
    format!("{text}\n")
}

#[cfg(test)]
mod tests;
