//! From what a driver reports back to a value.

use super::types::{Signature, Type};
use crate::value::{Unquoted, Value, values_with};

impl Signature {
    /// `reported` is the result as `{:?}` shows it, which its type makes unambiguous.
    pub fn result_from(&self, reported: &[u8]) -> Option<Value> {
        let mut values = values_with(str::from_utf8(reported).ok()?, Unquoted::Words).ok()?;
        Some(typed(values.pop()?, &self.result()?))
    }
}

fn typed(value: Value, of: &Type) -> Value {
    match (value, of.referent()) {
        (Value::Word(word), Type::Maybe(..)) if word == "None" => Value::Nothing,
        (value, Type::Maybe(item, _)) => typed(value, item),
        (Value::Word(word), Type::Float("f32")) => {
            Value::Float { value: word.parse::<f32>().map_or(f64::NAN, f64::from), is_single: true }
        }
        (Value::Word(word), Type::Float(_)) => {
            Value::Float { value: word.parse().unwrap_or(f64::NAN), is_single: false }
        }
        (Value::List(items), _) if of.is_bytes() => {
            Value::Bytes(items.iter().filter_map(|item| item.as_text()?.parse().ok()).collect())
        }
        (Value::List(items), Type::Tuple(parts)) => {
            Value::List(items.into_iter().zip(parts).map(|(item, of)| typed(item, of)).collect())
        }
        (Value::List(items), Type::Sequence(_, of)) => {
            Value::List(items.into_iter().map(|item| typed(item, of)).collect())
        }
        (value, _) => value,
    }
}
