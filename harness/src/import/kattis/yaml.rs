//! The YAML files of a Kattis package, whose values take another shape in each version.

use anyhow::{Result, anyhow, bail, ensure};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{ScanError, Yaml, YamlLoader};

const DEEPEST: usize = 32;
/// An alias is loaded as a copy, so each one can double the document.
const MOST_ALIASES: usize = 8;

/// A map of keys. An empty text gives one that has none.
pub fn parse(text: &str) -> Result<Yaml> {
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

/// The words of a string or a number, or of all those in a list.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => text(value).unwrap_or_default().split_whitespace().map(str::to_lowercase).collect(),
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
