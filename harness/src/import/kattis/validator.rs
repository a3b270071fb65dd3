//! How the default output validator compares each case, by the flags that apply to it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use golf_compare::{Compare, Comparison, Leeway, LetterCase, Tolerance};
use yaml_rust2::Yaml;

use super::yaml::{is_absent, words};
use crate::import::omission::Omission;

/// What the legacy format and the later ones call the settings of a folder.
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const FLAG_KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

/// The flags that `settings` gives, if it speaks of them. An empty list hides an outer one.
pub fn flags_in(settings: &Yaml) -> Option<Vec<String>> {
    let value = FLAG_KEYS.iter().map(|&key| &settings[key]).find(|value| !is_absent(value))?;
    Some(words(if value.is_hash() { &value["flags"] } else { value }))
}

/// The flags of the case's own file, or else of the nearest folder that has some.
pub fn nearest_flags<'a>(case: &Path, by_file: &'a HashMap<PathBuf, Vec<String>>) -> &'a [String] {
    let of_groups = case.ancestors().skip(1).flat_map(|folder| GROUP_FILES.map(|f| folder.join(f)));
    let mut files = [case.with_added_extension("yaml")].into_iter().chain(of_groups);
    files.find_map(|file| by_file.get(&file)).map_or(&[], Vec::as_slice)
}

pub fn comparison(flags: &[String], omissions: &mut BTreeSet<Omission>) -> Result<Comparison> {
    // A custom validator gives the flags its own meanings, so nothing is forgiven unasked.
    let is_custom = omissions.contains(&Omission::CustomValidator);
    let mut mode = Compare::Tokens;
    let mut case = if is_custom { LetterCase::Matters } else { LetterCase::IgnoredInAscii };
    let mut tolerance = None::<Tolerance>;
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut amount = || {
            let number = flags.next().and_then(|word| word.parse().ok());
            (number.filter(|number| (0.0..f64::INFINITY).contains(number)))
                .with_context(|| format!("`{flag}` lacks its number; add one, such as 1e-6"))
        };
        match flag.as_str() {
            "case_sensitive" => case = LetterCase::Matters,
            "space_change_sensitive" => mode = Compare::Exact,
            "float_absolute_tolerance" => tolerance.get_or_insert_default().absolute = amount()?,
            "float_relative_tolerance" => tolerance.get_or_insert_default().relative = amount()?,
            "float_tolerance" => {
                tolerance = Some(amount().map(|both| Tolerance { absolute: both, relative: both })?)
            }
            _ if is_custom => {}
            _ => drop(omissions.insert(Omission::Flag(flag.clone()))),
        }
    }
    Ok(Comparison { leeway: Leeway { case, tolerance }, ..mode.into() })
}
