//! Whether a value is the expected one.

use golf_compare::{Compare, Comparison, Leeway, Paired, Tolerance, agree};

use crate::value::Value;
use crate::workspace::Truth;

/// Up to this many items in any order are simply all tried against each other.
const FEW: usize = 200;

#[derive(Clone, Copy)]
pub struct Sameness {
    pub comparison: Comparison,
    pub truth: Truth,
}

impl Sameness {
    /// For a whole output, whose items may be free to come in any order.
    pub fn of_whole(self, expected: &Value, got: &Value) -> bool {
        match (expected, items(got)) {
            (Value::List(expected), Some(got)) if self.is_unordered() => {
                expected.len() == got.len() && self.pair(expected, &got).is_complete()
            }
            _ => self.of(expected, got),
        }
    }

    pub fn is_unordered(self) -> bool {
        matches!(self.comparison.mode, Compare::UnorderedLines | Compare::UnorderedBlocks)
    }

    pub fn of(self, expected: &Value, got: &Value) -> bool {
        let tolerance = self.comparison.leeway.tolerance;
        let is_near = |a, b| tolerance.is_some_and(|tolerance| tolerance.accepts(a, b));
        match (expected, got) {
            (Value::List(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.of(a, b))
            }
            (Value::List(_), _) => {
                items(got).is_some_and(|items| self.of(expected, &Value::List(items)))
                    || expected.as_string().is_some_and(|text| self.of(&Value::Text(text), got))
            }
            (_, Value::Nothing) => expected.is_absence(),
            _ if let Some((a, b)) = self.truths(expected, got) => a == b,
            (_, &Value::Float { value, is_single }) => match expected.as_number() {
                Some(number) => number.accepts_float(value, is_single, is_near),
                None => expected
                    .as_text()
                    .and_then(|word| word.parse::<f64>().ok())
                    .is_some_and(|it| it == value || it.is_nan() && value.is_nan()),
            },
            (Value::Word(_), Value::Word(_))
                if let Some((a, b)) = expected.as_number().zip(got.as_number()) =>
            {
                a.accepts(&b, is_near)
            }
            _ => {
                let got = got.as_text().map(String::from).or_else(|| got.as_string());
                expected
                    .as_text()
                    .zip(got)
                    .is_some_and(|(expected, got)| self.of_text(expected, &got))
            }
        }
    }

    /// To the letter, unless the puzzle says otherwise.
    pub fn of_text(self, expected: &str, got: &str) -> bool {
        let mode =
            if self.comparison.mode == Compare::Tokens { Compare::Tokens } else { Compare::Exact };
        agree(
            Comparison { mode, one_of: None, ..self.comparison },
            expected.as_bytes(),
            got.as_bytes(),
        )
    }

    /// Both as truth values, unless they are more plainly numbers.
    fn truths(self, expected: &Value, got: &Value) -> Option<(bool, bool)> {
        let number = match got {
            Value::Float { value, .. } => Some(*value).filter(|it| !it.is_nan()),
            Value::Word(_) => got.as_number().map(|number| number.to_float()),
            _ => None,
        };
        let got = match number {
            Some(number) if self.truth == Truth::Nonzero => number != 0.0,
            Some(_) if expected.is_number() => return None,
            _ => got.as_truth()?,
        };
        Some((expected.as_truth()?, got))
    }

    pub fn pair(self, expected: &[Value], got: &[Value]) -> Paired {
        let has_text =
            expected.iter().flat_map(Value::leaves).any(|it| matches!(it, Value::Text(_)));
        let guides =
            [expected, got].map(|all| {
                Vec::from_iter(all.iter().map(|it| {
                    if expected.len() > FEW { guide(it, has_text) } else { String::new() }
                }))
            });
        let [wanted, given] =
            guides.each_ref().map(|all| Vec::from_iter(all.iter().map(String::as_bytes)));
        // Enough for the digits that an `f32` lacks.
        let tolerance =
            self.comparison.leeway.tolerance.or(Some(Tolerance { absolute: 0.0, relative: 1e-6 }));
        let leeway = Leeway { tolerance, ..self.comparison.leeway };
        Paired::guided(leeway, &wanted, &given, &|e, o| self.of(&expected[e], &got[o]))
    }
}

/// The items of a list, of bytes or of a string.
pub fn items(value: &Value) -> Option<Vec<Value>> {
    match value {
        Value::Text(text) => Some(text.chars().map(|c| Value::Text(c.into())).collect()),
        _ => value.clone().into_items().ok(),
    }
}

/// A line that is alike for values that are the same.
fn guide(value: &Value, has_text: bool) -> String {
    match (value.as_string().filter(|_| has_text), value.clone().into_items()) {
        (Some(text), _) => text,
        (_, Ok(items)) => Vec::from_iter(items.iter().map(|it| guide(it, has_text))).join(" "),
        _ => {
            value.as_truth().map_or_else(|| value.to_string(), |truth| u8::from(truth).to_string())
        }
    }
}
