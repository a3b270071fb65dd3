//! From a case's input to a function's arguments.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::types::{Container, Signature, Type};
use crate::value::{Kind, SideShape, Value, values};
use crate::visible::{around, counted};

/// A value that is known to fit its type.
#[derive(Debug, PartialEq)]
pub enum Argument {
    /// A number or a `bool`, as Rust parses it.
    Word(String),
    /// A `u8` that was read from text.
    Byte(u8),
    Char(char),
    Text(String),
    /// An `Option` has one, or none.
    Items(Vec<Argument>),
}

impl Signature {
    /// Whether it takes the whole input as text, even where that looks like a number.
    pub(crate) fn takes_one_string(&self) -> bool {
        let inputs = self.arguments_in_turn().len() - usize::from(self.has_output_argument);
        let is_list = matches!(self.inputs.kind, Kind::List(_) | Kind::Tuple(_));
        let side = if is_list { "[" } else { "" };
        inputs == 1 && takes_whole_side(self.arguments_in_turn()[0], side, &self.inputs.kind)
    }

    /// `input` is what a program would get on stdin.
    pub(super) fn arguments(&self, input: &str) -> Result<Vec<Argument>> {
        let mut types = self.arguments_in_turn();
        let output = types.pop_if(|_| self.has_output_argument).map(Argument::default_of);
        let side = input.strip_suffix('\n').unwrap_or(input);
        let mut arguments = Argument::all(side, &types, &self.inputs)?;
        arguments.extend(output);
        Ok(arguments)
    }
}

impl Argument {
    /// One side of a case as a value of each of `types`.
    pub(super) fn all(side: &str, types: &[&Type], shape: &SideShape) -> Result<Vec<Self>> {
        let kind = &shape.kind;
        if let [only] = types
            && takes_whole_side(only, side, kind)
        {
            return Ok(vec![fit(&Value::Text(side.into()), only, kind)?]);
        }
        let fit_all = |value: &Value| match (value, types) {
            (_, [only]) => Ok(vec![fit(value, only, kind)?]),
            (Value::List(items), _) if items.len() == types.len() => {
                (0..).zip(items).map(|(at, item)| fit(item, types[at], kind.item(at))).collect()
            }
            _ => {
                let count = if let Value::List(items) = value { items.len() } else { 1 };
                let [values, arguments] = [(count, "value"), (types.len(), "argument")]
                    .map(|(count, noun)| counted(count as u64, noun));
                bail!("it has {values} for {arguments}")
            }
        };
        let readings = shape.readings(side);
        // A type knows better than the other cases: one number may be a list of one.
        let alone = readings.iter().map(|it| Value::List(vec![it.clone()]));
        let unnamed = values(side)
            .ok()
            .filter(|_| side.contains('='))
            .map(|mut all| if all.len() == 1 { all.remove(0) } else { Value::List(all) });
        let mut first_error = None;
        for value in readings.iter().cloned().chain(alone).chain(unnamed) {
            match fit_all(&value) {
                Ok(arguments) => return Ok(arguments),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or_else(|| anyhow!("`{}` is not values", brief(side))))
    }

    fn default_of(of: &Type) -> Self {
        match of.referent() {
            Type::Integer(_) => Self::Word("0".into()),
            Type::Float(_) => Self::Word("0.0".into()),
            Type::Bool => Self::Word("false".into()),
            Type::Char => Self::Char('\0'),
            Type::Str | Type::String => Self::Text(String::new()),
            Type::Tuple(parts) => Self::Items(parts.iter().map(Self::default_of).collect()),
            Type::Sequence(Container::Array(length), item) => Self::Items(
                (0..*length.min(&LONGEST_DEFAULT)).map(|_| Self::default_of(item)).collect(),
            ),
            _ => Self::Items(Vec::new()),
        }
    }
}

/// A longer array as an output argument stops the driver, before it could exhaust the harness.
const LONGEST_DEFAULT: usize = 1 << 12;

fn takes_whole_side(only: &Type, side: &str, kind: &Kind) -> bool {
    let is_list =
        || matches!(kind, Kind::List(_) | Kind::Tuple(_)) && side.starts_with(['[', '(', '{']);
    match only.referent() {
        Type::Str | Type::String | Type::Char => true,
        Type::Integer("u8") => *kind == Kind::Char,
        _ => (only.is_bytes() || only.is_chars()) && !is_list(),
    }
}

/// `kind` is that of the values in this place in all cases.
fn fit(value: &Value, to: &Type, kind: &Kind) -> Result<Argument> {
    let misfit = || format!("{} is no `{to}`", brief(&value.to_string()));
    Ok(match (value, to.referent()) {
        (Value::Word(text) | Value::Text(text), Type::Integer("u8"))
            if text.len() == 1 && (*kind == Kind::Char || value.as_number().is_none()) =>
        {
            Argument::Byte(text.as_bytes()[0])
        }
        (_, Type::Integer(name)) => {
            let number = value.as_number().and_then(|number| number.to_integer());
            let digits = number.or_else(|| value.as_truth().map(|it| u8::from(it).to_string()));
            Argument::Word(digits.filter(|digits| is_in_range(digits, name)).with_context(misfit)?)
        }
        (_, Type::Float(name)) => {
            let float = value.as_number().with_context(misfit)?.to_float();
            let is_finite =
                if *name == "f32" { (float as f32).is_finite() } else { float.is_finite() };
            ensure!(is_finite, misfit());
            Argument::Word(format!("{float:?}"))
        }
        (_, Type::Bool) => Argument::Word(value.as_truth().with_context(misfit)?.to_string()),
        (_, Type::Char) => {
            Argument::Char(value.as_text().and_then(|text| text.parse().ok()).with_context(misfit)?)
        }
        (_, Type::Str | Type::String) => {
            Argument::Text(value.as_text().with_context(misfit)?.into())
        }
        (_, Type::Maybe(item, None)) => match fit(value, item, kind) {
            _ if value.is_absence()
                && matches!(value, Value::Word(_))
                && value.as_truth().is_none() =>
            {
                Argument::Items(Vec::new())
            }
            some => Argument::Items(vec![some?]),
        },
        (Value::List(items), Type::Tuple(parts)) if items.len() == parts.len() => {
            let part = |(at, item)| fit(item, &parts[at], kind.item(at));
            Argument::Items(items.iter().enumerate().map(part).collect::<Result<_>>()?)
        }
        (_, Type::Sequence(container, item)) => {
            let items: Vec<_> = match (value, value.as_text()) {
                (Value::List(items), _) => (0..)
                    .zip(items)
                    .map(|(at, it)| fit(it, item, kind.item(at)))
                    .collect::<Result<_>>()?,
                (_, Some(text)) if to.is_chars() => text.chars().map(Argument::Char).collect(),
                (_, Some(text)) if to.is_bytes() => text.bytes().map(Argument::Byte).collect(),
                _ => bail!(misfit()),
            };
            ensure!(!matches!(container, Container::Array(n) if *n != items.len()), misfit());
            Argument::Items(items)
        }
        _ => bail!(misfit()),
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

fn brief(text: &str) -> String {
    around(text.as_bytes(), 0, 40)
}
