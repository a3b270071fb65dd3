//! The shortest score that anyone is known to have, on the site that a puzzle is from.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::{Existing, MAX_SOURCE, Measure, Workspace, decode, read_file};

/// `record = 94` is in bytes, and `record = { bytes = 94, chars = 90 }` in both.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "toml::Value")]
pub struct Record {
    pub bytes: Option<NonZeroUsize>,
    pub chars: Option<NonZeroUsize>,
}

/// Those of code.golf's holes, by id.
#[derive(Default)]
pub struct Records(pub BTreeMap<String, Record>);

impl Record {
    pub fn of(self, measure: Measure) -> Option<usize> {
        if measure == Measure::Bytes { self.bytes } else { self.chars }.map(usize::from)
    }
}

impl TryFrom<toml::Value> for Record {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let size = |value: &toml::Value| NonZeroUsize::new(value.as_integer()?.try_into().ok()?);
        let record = match value.as_table() {
            None => size(&value).map(|bytes| Self { bytes: Some(bytes), chars: None }),
            Some(table) => {
                table.iter().try_fold(Self::default(), |others, (key, value)| match &**key {
                    "bytes" => Some(Self { bytes: Some(size(value)?), ..others }),
                    "chars" => Some(Self { chars: Some(size(value)?), ..others }),
                    _ => None,
                })
            }
        };
        record.ok_or(format!(
            "`{value}` is not a record; write it like 94, or {{ bytes = 94, chars = 90 }}"
        ))
    }
}

impl Records {
    pub const FILE: &str = "cases/records.toml";

    /// None, if the workspace has no such file.
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let path = workspace.root.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        workspace.confine(&path)?;
        let text =
            read_file(&path, MAX_SOURCE).and_then(|bytes| decode(&bytes)).context(Self::FILE)?;
        toml::from_str(&text).map(Self).map_err(|error: toml::de::Error| {
            anyhow!(
                "{}: {}; mend it, or remove it and import the records again",
                Self::FILE,
                error.message().trim_end()
            )
        })
    }

    pub fn save(&self, workspace: &Workspace) -> Result<()> {
        let mut text = String::from(
            "# The shortest Rust scores on code.golf, from `golf import --records`.\n",
        );
        for (hole, record) in &self.0 {
            text +=
                &format!("{} = {}\n", toml::Value::from(&**hole), toml::Value::try_from(record)?);
        }
        workspace.save(Self::FILE, text.as_bytes(), Existing::Replace)
    }
}
