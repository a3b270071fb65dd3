//! A choice among strings, as a table that their hash indexes.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use golf_expr::{Entries, KeyedTable};
use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Proposal, Rule};
use super::substitution::definition;
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::strings::decode;
use crate::syntax::Node;
use crate::verifier::Verifier;

/// Fewer strings are shorter than any hash.
const LEAST_STRINGS: usize = 3;
/// How many choices are looked at, and how many steps the search for each one's hash may take.
const MOST_CHOICES: usize = 4;
const EFFORT: u64 = 150_000_000;
const MARK: &str = "@key ";

/// By the text of a choice, the look-up that gives the same for every key that the tests show.
#[derive(Default)]
pub struct HashedChoices(HashMap<String, Option<String>>);

impl HashedChoices {
    pub const RULE: Rule = Rule::structural("keys/hash", 0.9);

    /// Looks at one new choice of a program, and says whether it found a hash.
    pub fn learn(&mut self, program: &ParsedSource, verifier: &mut dyn Verifier) -> Result<bool> {
        let mut choices =
            program.expressions().filter_map(|node| Some((node, key_of(program, node)?)));
        let new = choices.find(|(node, _)| !self.0.contains_key(node.text()));
        let Some((choice, key)) = new.filter(|_| self.0.len() < MOST_CHOICES) else {
            return Ok(false);
        };
        let print = format!(r#"println!("\n{MARK}{{:?}}\t{{:?}}",{key},golf_value)"#);
        let probe =
            Edit::swap(choice, format!("{{let golf_value={};{print};golf_value}}", choice.text()));
        let output = verifier.outputs(&[program.typed(&probe.splice(program.source()))])?.concat();
        let rows = output.lines().filter_map(|line| line.strip_prefix(MARK)?.split_once('\t'));
        let rows = BTreeMap::from_iter(rows.filter_map(|(key, value)| Some((decode(key)?, value))));
        let entries = Entries::of(rows.values().map(|value| value.to_string()).collect(), None);
        let table = KeyedTable {
            variable: key.into(),
            keys: rows.into_keys().collect(),
            entries,
            control_bytes: true,
        };
        let lookup = table.search(&|steps| steps > EFFORT || verifier.is_late());
        Ok(self.0.entry(choice.text().into()).or_insert(lookup).is_some())
    }

    pub fn propose(&self, program: &ParsedSource) -> Proposal {
        let known = program.expressions().filter(|_| !self.0.is_empty());
        let edits =
            known.filter_map(|node| Some(Edit::swap(node, self.0.get(node.text())?.as_ref()?)));
        Proposal { rule: Self::RULE, edits: edits.collect() }
    }
}

/// The variable by which a `match`, a chain of `if`s or a search of a table chooses among strings.
fn key_of<'a>(program: &'a ParsedSource, node: Node<'a>) -> Option<&'a str> {
    let is_whole = !node.is_unit() && !node.is_body() && !node.after().starts_with(['.', '[']);
    if !is_whole
        || !matches!(node.kind(), MATCH_EXPR | IF_EXPR | METHOD_CALL_EXPR | FIELD_EXPR | INDEX_EXPR)
    {
        return None;
    }
    let strings = |node: Node| {
        node.subtree().filter(|it| it.kind() == LITERAL && it.text().starts_with('"')).count()
    };
    let free = program
        .bindings()
        .filter(|it| !node.covers(&it.declaration) && it.uses.iter().any(|at| node.covers(at)));
    let held = |binding| definition(program, binding).map_or(0, |(_, value)| strings(value));
    let (tables, keys): (Vec<_>, Vec<_>) = free.partition(|it| held(it) >= LEAST_STRINGS);
    let [key] = keys[..] else { return None };
    (!tables.is_empty() || strings(node) >= LEAST_STRINGS).then_some(&key.name)
}
