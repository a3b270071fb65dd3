//! From a case's input to a function's arguments, and from its result back to a value.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::types::{Signature, SignatureType};
use crate::value::{Notation, Value, readings, values};
use crate::visible::{around, counted};

/// A value that is known to fit its type.
#[derive(Debug, PartialEq)]
pub enum Argument {
    /// A number or a `bool`, as Rust parses it.
    Word(String),
    Char(char),
    Text(String),
    Items(Vec<Argument>),
}

impl Signature {
    /// `input` is what a program would get on stdin.
    pub(super) fn arguments(&self, input: &str) -> Result<Vec<Argument>> {
        let side = input.strip_suffix('\n').unwrap_or(input);
        if let [only] = &self.parameters[..]
            && takes_whole_side(only, side, self.notation)
        {
            return Ok(vec![fit(&Value::Text(side.into()), only)?]);
        }
        let mut first_error = None;
        for values in readings(side) {
            match self.fit_all(values) {
                Ok(arguments) => return Ok(arguments),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or_else(|| anyhow!("`{}` is not values", brief(side))))
    }

    fn fit_all(&self, values: Vec<Value>) -> Result<Vec<Argument>> {
        let each = |values: &[Value]| -> Result<Vec<_>> {
            ensure!(
                values.len() == self.parameters.len(),
                "it has {} for {}",
                counted(values.len() as u64, "value"),
                counted(self.parameters.len() as u64, "argument")
            );
            values.iter().zip(&self.parameters).map(|(value, to)| fit(value, to)).collect()
        };
        match (&values[..], &self.parameters[..]) {
            // `(1, 2)` for two arguments.
            ([Value::List(items)], [_, _, ..]) => each(items),
            ([Value::List(_)], [_]) => each(&values),
            // `1 2 3` for one list.
            (_, [only])
                if only.item().is_some() || matches!(only.referent(), SignatureType::Tuple(_)) =>
            {
                each(&[Value::List(values)])
            }
            _ => each(&values),
        }
    }

    /// What the driver reported, as each value that it could stand for: bytes are numbers, but
    /// may also be a string.
    pub fn results(&self, reported: &str) -> Vec<Value> {
        let plain = values(reported).ok().or_else(|| readings(reported).next());
        let (Some([value]), Some(of)) = (plain.as_deref(), self.result()) else {
            return Vec::new();
        };
        let mut results = vec![value.clone(), with_strings(value, &of)];
        results.dedup();
        results
    }
}

fn takes_whole_side(only: &SignatureType, side: &str, notation: Notation) -> bool {
    match only.referent() {
        SignatureType::Str | SignatureType::String | SignatureType::Char => true,
        _ if only.is_bytes() || only.is_chars() => {
            notation.inputs_are_text || !matches!(values(side).as_deref(), Ok([Value::List(_)]))
        }
        _ => false,
    }
}

fn fit(value: &Value, to: &SignatureType) -> Result<Argument> {
    let misfit = || format!("{} is no `{to}`", brief(&value.to_string()));
    Ok(match (value, to.referent()) {
        (Value::Number(number), SignatureType::Integer(name)) => {
            let digits = number.to_integer().filter(|digits| is_in_range(digits, name));
            Argument::Word(digits.with_context(misfit)?)
        }
        (Value::Truth(truth), SignatureType::Integer(_)) => {
            Argument::Word(u8::from(*truth).to_string())
        }
        (Value::Text(text), SignatureType::Integer("u8")) if text.len() == 1 => {
            Argument::Word(text.as_bytes()[0].to_string())
        }
        (Value::Number(number), SignatureType::Float(name)) => {
            let float = number.to_float();
            let is_finite =
                if *name == "f32" { (float as f32).is_finite() } else { float.is_finite() };
            ensure!(is_finite, misfit());
            Argument::Word(format!("{float:?}"))
        }
        (_, SignatureType::Bool) => {
            Argument::Word(value.as_truth().with_context(misfit)?.to_string())
        }
        (_, SignatureType::Char) => {
            Argument::Char(value.as_text().and_then(|text| text.parse().ok()).with_context(misfit)?)
        }
        (_, SignatureType::Str | SignatureType::String) => {
            Argument::Text(value.as_text().with_context(misfit)?.into())
        }
        (Value::List(items), SignatureType::Tuple(parts)) if items.len() == parts.len() => {
            Argument::Items(
                items.iter().zip(parts).map(|(v, to)| fit(v, to)).collect::<Result<_>>()?,
            )
        }
        (_, sequence) => {
            let items: Vec<_> = match (value, value.as_text(), to.item()) {
                (Value::List(items), _, Some(to)) => {
                    items.iter().map(|item| fit(item, to)).collect::<Result<_>>()?
                }
                (_, Some(text), _) if to.is_chars() => text.chars().map(Argument::Char).collect(),
                (_, Some(text), _) if to.is_bytes() => {
                    text.bytes().map(|byte| Argument::Word(byte.to_string())).collect()
                }
                _ => bail!(misfit()),
            };
            ensure!(!matches!(sequence, SignatureType::Array(_, n) if *n != items.len()), misfit());
            Argument::Items(items)
        }
    })
}

fn is_in_range(digits: &str, integer: &str) -> bool {
    let unused = 128 - integer[1..].parse().unwrap_or(usize::BITS);
    if integer.starts_with('u') {
        return digits.parse::<u128>().is_ok_and(|n| n <= u128::MAX >> unused);
    }
    let range: RangeInclusive<i128> = i128::MIN >> unused..=i128::MAX >> unused;
    digits.parse().is_ok_and(|n| range.contains(&n))
}

/// `value` with a string for each list of bytes or characters.
fn with_strings(value: &Value, of: &SignatureType) -> Value {
    let Value::List(items) = value else { return value.clone() };
    let texts = items.iter().filter_map(Value::as_text);
    match (of.referent(), of.item()) {
        _ if of.is_chars() => Value::Text(texts.collect()),
        _ if of.is_bytes() => String::from_utf8(texts.flat_map(str::parse::<u8>).collect())
            .map_or_else(|_| value.clone(), Value::Text),
        (SignatureType::Tuple(parts), _) => {
            Value::List(items.iter().zip(parts).map(|(item, of)| with_strings(item, of)).collect())
        }
        (_, Some(of)) => Value::List(items.iter().map(|item| with_strings(item, of)).collect()),
        _ => value.clone(),
    }
}

fn brief(text: &str) -> String {
    around(text.as_bytes(), 0, 40)
}
