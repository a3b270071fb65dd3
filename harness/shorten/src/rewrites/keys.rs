//! A choice among strings, as a table that their hash indexes.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use golf_expr::{Entries, IntType, KeyedTable};
use ra_ap_parser::SyntaxKind::*;

use super::looping::ForLoop;
use super::rewrite::{Proposal, Rule};
use super::substitution::{definition, origin};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::strings::{decode, encode};
use crate::syntax::Node;
use crate::verifier::Verifier;

/// Fewer strings are shorter than any hash.
const LEAST_STRINGS: usize = 3;
/// How many choices are looked at, and how many steps the search for each one's hash may take.
const MOST_CHOICES: usize = 4;
const EFFORT: u64 = 150_000_000;
const MARK: &str = "@key ";

/// What gives the same as some code, for every key that the tests show.
#[derive(Default)]
pub struct HashedChoices {
    /// By the text of a choice.
    lookups: HashMap<String, Option<String>>,
    /// For all of `main`, once that has been looked at.
    main: Option<Option<String>>,
}

impl HashedChoices {
    pub const RULE: Rule = Rule::structural("keys/hash", 0.9);

    /// Looks at one new part of a program, and says whether it found a hash.
    pub fn learn(&mut self, program: &ParsedSource, verifier: &mut dyn Verifier) -> Result<bool> {
        if self.main.is_none() {
            return Ok(self.main.insert(line_for_each_key(program, verifier)?).is_some());
        }
        let mut choices =
            program.expressions().filter_map(|node| Some((node, key_of(program, node)?)));
        let new = choices.find(|(node, _)| !self.lookups.contains_key(node.text()));
        let Some((choice, key)) = new.filter(|_| self.lookups.len() < MOST_CHOICES) else {
            return Ok(false);
        };
        let print = format!(r#"println!("{MARK}{{:?}}\t{{:?}}",{key},golf_value)"#);
        let probe =
            Edit::swap(choice, format!("{{let golf_value={};{print};golf_value}}", choice.text()));
        let first_line = |rest: &str| rest.lines().next().unwrap_or_default().into();
        let lookup = lookup(program, &probe, key, first_line, None, verifier)?;
        Ok(self.lookups.entry(choice.text().into()).or_insert(lookup).is_some())
    }

    pub fn propose(&self, program: &ParsedSource) -> Proposal {
        let known = program.expressions().filter(|_| !self.lookups.is_empty());
        let lookups = known.filter_map(|it| Some((it, self.lookups.get(it.text())?.as_ref()?)));
        let main = main_body(program).zip(self.main.iter().flatten().next());
        let edits = lookups.chain(main).map(|(node, text)| Edit::swap(node, text)).collect();
        Proposal { rule: Self::RULE, edits }
    }
}

/// `probe` prints each key after a [`MARK`], and then what `entry` makes its entry of.
fn lookup(
    program: &ParsedSource,
    probe: &Edit,
    key: &str,
    entry: fn(&str) -> String,
    int_type: Option<IntType>,
    verifier: &mut dyn Verifier,
) -> Result<Option<String>> {
    let output = verifier.outputs(&[program.typed(&probe.splice(program.source()))])?.concat();
    let rows = output.split(MARK).skip(1).filter_map(|row| row.split_once('\t'));
    let rows =
        BTreeMap::from_iter(rows.filter_map(|(key, rest)| Some((decode(key)?, entry(rest)))));
    let (keys, entries): (Vec<_>, _) = rows.into_iter().unzip();
    let entries = Entries::of(entries, int_type);
    let table = KeyedTable { variable: key.into(), keys, entries, control_bytes: true };
    Ok(table.search(&|steps| steps > EFFORT || verifier.is_late()))
}

fn strings(node: Node) -> usize {
    node.subtree().filter(|it| it.kind() == LITERAL && it.text().starts_with('"')).count()
}

fn main_body(program: &ParsedSource) -> Option<Node<'_>> {
    program.all(FN).find(|it| it.text().starts_with("fn main("))?.child(BLOCK_EXPR)
}

/// However the last loop of `main` finds what to print for a string, a table can hold that.
fn line_for_each_key(
    program: &ParsedSource,
    verifier: &mut dyn Verifier,
) -> Result<Option<String>> {
    let last = main_body(program).and_then(|body| ForLoop::of(body.children().last()?));
    let has_table = program.nodes().next().map_or(0, strings) > LEAST_STRINGS;
    let Some((it, key)) = last.filter(|_| has_table).and_then(|it| Some((it, it.name()?))) else {
        return Ok(None);
    };
    let items = origin(program, it.iterator.before(&["iter", "into_iter"])).0.before(&["collect"]);
    let probe =
        Edit::default().insert(it.body.start() + 1, format!(r#"print!("{MARK}{{:?}}\t",{key});"#));
    let printed = |rest: &str| match rest.trim_end() {
        number if number.parse::<i32>().is_ok_and(|it| it.to_string() == number) => number.into(),
        text => encode(text),
    };
    let lookup = lookup(program, &probe, key, printed, Some(IntType::U8), verifier)?;
    Ok(lookup.map(|it| format!(r#"for {key} in {}{{println!("{{}}",{it})}}"#, items.grouped())))
}

/// The variable by which a `match`, a chain of `if`s or a search of a table chooses among strings.
fn key_of<'a>(program: &'a ParsedSource, node: Node<'a>) -> Option<&'a str> {
    let is_whole = !node.is_unit() && !node.is_body() && !node.after().starts_with(['.', '[']);
    if !is_whole
        || !matches!(node.kind(), MATCH_EXPR | IF_EXPR | METHOD_CALL_EXPR | FIELD_EXPR | INDEX_EXPR)
    {
        return None;
    }
    let free = program
        .bindings()
        .filter(|it| !node.covers(&it.declaration) && it.uses.iter().any(|at| node.covers(at)));
    let held = |binding| definition(program, binding).map_or(0, |(_, value)| strings(value));
    let (tables, keys): (Vec<_>, Vec<_>) = free.partition(|it| held(it) >= LEAST_STRINGS);
    let [key] = keys[..] else { return None };
    (!tables.is_empty() || strings(node) >= LEAST_STRINGS).then_some(&key.name)
}
