//! The text of an imported puzzle's `puzzle.toml`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use golf_compare::{Compare, Comparison, LetterCase, Tolerance};
use golf_judge::visible::visible;

use super::cases::ForeignCase;
use super::omission::Omission;
use crate::app::scaffold::COMMENTED_CONFIG;

/// The lines that give each case its own comparison.
#[derive(Default)]
pub struct Comparing {
    pub keys: Vec<String>,
    /// For the cases that differ from the first.
    pub tables: Vec<String>,
}

impl Comparing {
    pub fn of(cases: &[ForeignCase]) -> Self {
        let cases: Vec<(&Path, Comparison)> =
            cases.iter().filter_map(|case| Some((&*case.name, case.comparison?))).collect();
        let Some(&(_, mut usual)) = cases.first() else { return Self::default() };
        // A table can set a tolerance, but cannot take one away.
        if cases.iter().any(|(_, own)| own.leeway.tolerance.is_none()) {
            usual.leeway.tolerance = None;
        }
        // For each folder, the comparison of its cases if they all have the same.
        let mut shared = HashMap::new();
        for &(name, own) in &cases {
            for folder in name.ancestors() {
                shared.entry(folder).or_insert(Some(own)).take_if(|other| *other != own);
            }
        }
        let widest = |name| Path::ancestors(name).filter(|folder| shared[folder].is_some()).last();
        let unusual = cases.iter().filter(|(_, own)| *own != usual);
        let groups: BTreeMap<_, _> =
            unusual.map(|&(name, own)| (widest(name).unwrap_or(name), own)).collect();
        let table = |(name, own): (&Path, Comparison)| {
            [format!("[cases.\"{}\"]", name.display())].into_iter().chain(keys(own, usual))
        };
        Self {
            keys: keys(usual, Compare::Lines.into()),
            tables: groups.into_iter().flat_map(table).collect(),
        }
    }
}

/// The lines that make `wanted` out of `outer`.
fn keys(wanted: Comparison, outer: Comparison) -> Vec<String> {
    let values = |Comparison { mode, leeway, .. }| {
        let mode = match mode {
            Compare::Exact => "\"exact\"",
            Compare::Tokens => "\"tokens\"",
            _ => "\"lines\"",
        };
        let case = match leeway.case {
            LetterCase::Matters => "false",
            LetterCase::IgnoredInAscii => "\"ascii\"",
            LetterCase::Ignored => "true",
        };
        let tolerance = leeway.tolerance.map(|Tolerance { absolute, relative }| {
            if absolute == relative {
                return format!("tolerance = {absolute:?}");
            }
            format!("tolerance = {{ absolute = {absolute:?}, relative = {relative:?} }}")
        });
        [Some(format!("compare = {mode}")), Some(format!("ignore-case = {case}")), tolerance]
    };
    let changed = values(wanted).into_iter().zip(values(outer)).filter(|(new, old)| new != old);
    changed.filter_map(|(new, _)| new).collect()
}

/// The commented template with `settings` in their places, under a record of the omissions.
pub fn config_file(
    settings: &[String],
    tables: &[String],
    omissions: &BTreeSet<Omission>,
) -> String {
    let remark = |omission| format!("## Not carried over: {}.\n", visible(format!("{omission}")));
    let mut text: String = omissions.iter().map(remark).collect();
    text += if omissions.is_empty() { "" } else { "\n" };
    let mut unplaced = settings.to_vec();
    for line in COMMENTED_CONFIG.lines() {
        let key = line.strip_prefix("# ").and_then(|line| line.split_inclusive('=').next());
        let setting = key.and_then(|key| unplaced.extract_if(.., |s| s.starts_with(key)).next());
        text += setting.as_deref().unwrap_or(line);
        text += "\n";
    }
    for line in unplaced.iter().chain(tables) {
        text += &format!("{}{line}\n", if line.starts_with('[') { "\n" } else { "" });
    }
    text
}
