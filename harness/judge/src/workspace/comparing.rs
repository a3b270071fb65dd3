//! The keys of `puzzle.toml` that say how outputs are compared.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::compare::{Compare, Comparison, Leeway, LetterCase, Tolerance};

/// A `[cases.NAME]` table, for a case or a folder of cases that is compared in its own way.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CaseKeys {
    compare: Option<Compare>,
    ignore_case: Option<LetterCase>,
    tolerance: Option<Tolerance>,
}

impl CaseKeys {
    /// These two modes change how answers are run, so only a whole puzzle can have them.
    pub fn needs_the_whole_puzzle(&self) -> bool {
        matches!(self.compare, Some(Compare::Prefix | Compare::Quine))
    }

    /// `outer`, but for the keys that are set here.
    pub fn over(&self, outer: Comparison) -> Comparison {
        let leeway = Leeway {
            case: self.ignore_case.unwrap_or(outer.leeway.case),
            tolerance: self.tolerance.or(outer.leeway.tolerance),
        };
        Comparison { mode: self.compare.unwrap_or(outer.mode), leeway, ..outer }
    }
}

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
