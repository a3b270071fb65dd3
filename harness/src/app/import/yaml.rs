//! The YAML files of a Kattis package, whose values take another shape in each version.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{ScanError, Yaml, YamlLoader};

use super::package::Package;
use crate::workspace::MAX_CONFIG;

const DEEPEST: usize = 32;
/// An alias is loaded as a copy, so each one can double the document.
const MOST_ALIASES: usize = 8;

impl Package {
    /// A map of keys. A missing or empty file gives one that has none.
    pub fn yaml(&self, path: impl AsRef<Path>) -> Result<Yaml> {
        let text = self.text(&path, MAX_CONFIG)?.unwrap_or_default();
        parse(&text).with_context(|| self.shown(path))
    }
}

fn parse(text: &str) -> Result<Yaml> {
    check_size(text)?;
    let mut documents = YamlLoader::load_from_str(text).map_err(invalid)?;
    documents.retain(|document| !is_absent(document));
    match (documents.pop(), documents.is_empty()) {
        (None, _) => Ok(Yaml::Null),
        (Some(map @ Yaml::Hash(_)), true) => Ok(map),
        _ => bail!("it is not one map of settings; write each like `name: Hello`"),
    }
}

/// Refuses what would exhaust the stack or the memory when loaded.
fn check_size(text: &str) -> Result<()> {
    let (mut parser, mut depth, mut aliases) = (Parser::new_from_str(text), 0, 0);
    loop {
        let (event, place) = parser.next_token().map_err(invalid)?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
            Event::SequenceEnd | Event::MappingEnd => depth -= 1,
            Event::Alias(_) => aliases += 1,
            _ => {}
        }
        ensure!(
            depth <= DEEPEST && aliases <= MOST_ALIASES,
            "line {}: too many levels or aliases; write the settings out plainly",
            place.line()
        );
    }
}

fn invalid(error: ScanError) -> anyhow::Error {
    anyhow!("line {}: {}; repair the YAML", error.marker().line(), error.info())
}

/// Whether a key is missing or has no value.
pub fn is_absent(value: &Yaml) -> bool {
    value.is_null() || value.is_badvalue()
}

/// The words of a string, or of all the strings in a list or a map.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) => text.split_whitespace().map(str::to_lowercase).collect(),
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        Yaml::Hash(map) => map.values().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// A string or a number, as it was written.
pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}
