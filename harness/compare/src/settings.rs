//! How `puzzle.toml` spells a leeway.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::leeway::{LetterCase, Tolerance};

impl<'de> Deserialize<'de> for LetterCase {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match Value::deserialize(from)? {
            Value::Boolean(false) => Ok(Self::Matters),
            Value::Boolean(true) => Ok(Self::Ignored),
            Value::String(text) if text.eq_ignore_ascii_case("ascii") => Ok(Self::IgnoredInAscii),
            other => Err(D::Error::custom(format!(
                "`{other}` does not say whether to ignore case; write true, false or \"ascii\""
            ))),
        }
    }
}

impl<'de> Deserialize<'de> for Tolerance {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(from)?;
        let tolerance = tolerance(&value);
        if tolerance.is_some_and(|it| it.relative >= 1.0) {
            return Err(D::Error::custom(format!(
                "`{value}` can fail nothing, as 0 is then near every number; \
                 write it like 1e-6, or like {{ absolute = 1 }}"
            )));
        }
        tolerance.ok_or_else(|| {
            D::Error::custom(format!(
                "`{value}` is not a usable tolerance; \
                 write it like 1e-6, or {{ absolute = 1e-6, relative = 1e-9 }}"
            ))
        })
    }
}

fn tolerance(value: &Value) -> Option<Tolerance> {
    let amount = |value: &Value| {
        let number = value.as_str().map_or_else(|| value.to_string(), String::from);
        number.trim().parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number))
    };
    let Some(table) = value.as_table().filter(|table| !table.is_empty()) else {
        return amount(value).map(|both| Tolerance { absolute: both, relative: both });
    };
    table.iter().try_fold(Tolerance::default(), |others, (key, value)| match key.as_str() {
        "absolute" => Some(Tolerance { absolute: amount(value)?, ..others }),
        "relative" => Some(Tolerance { relative: amount(value)?, ..others }),
        _ => None,
    })
}
