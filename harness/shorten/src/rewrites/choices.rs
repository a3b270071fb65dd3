//! Chains of `if` and `match`: what the branches share is written once, and the rest is a table.

use ra_ap_parser::SyntaxKind::*;

use super::branching::Choice;
use super::repeats::differences;
use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::formats::{Format, Piece};
use crate::parsed::ParsedSource;
use crate::strings::encode;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.8 share_code: "if a>b{f(1)+c}else{f(2)+c}" => "f(if a>b{1}else{2})+c";
    0.8 share_text: r#"if a>b{print!("a cat!")}else{print!("a dog!")}"#
        => r#"print!("a {}!",if a>b{"cat"}else{"dog"})"#;
    0.5 table: "match i{0=>a,1=>b,_=>c}" => "[a,b,c][i.min(2)]";
};

fn texts(nodes: &[Node]) -> Vec<String> {
    nodes.iter().map(|node| node.text().to_owned()).collect()
}

fn share_code(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for choice in Choice::all(program) {
        let Some(parts) = differences(&choice.values, 1) else { continue };
        let chosen = |part: &Vec<Node>| Edit::swap(part[0], choice.among(&texts(part)));
        if parts.len() < 3 && parts.iter().all(|part| *part != choice.values) {
            let edit = parts.iter().fold(Edit::default(), |edit, part| edit.and(&chosen(part)));
            edits.push(Edit::swap(choice.node, edit.applied_to(choice.values[0])));
        }
    }
}

/// Texts longer than this are compared only at their ends.
const LONGEST_SEARCHED: usize = 80;

fn share_text(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for choice in Choice::all(program) {
        let printed = choice.values.iter().map(|value| Some(Format::printed_by(*value)?.pieces));
        let (mut format, texts) = match printed.collect::<Option<Vec<_>>>() {
            Some(texts) => (Format::print(Vec::new()), texts),
            None => {
                (Format::string(Vec::new()), choice.values.iter().map(|v| Piece::of(*v)).collect())
            }
        };
        let is_text = |value: &Node| value.text().contains('"') && value.kind() != BLOCK_EXPR;
        if !choice.values.iter().any(is_text) {
            continue;
        }
        let texts: Vec<&[Piece]> = texts.iter().map(Vec::as_slice).collect();
        if format.head == "print!(" {
            let (head, print) =
                (shared_start(&texts), |it: &[Piece]| Format::print(it.into()).open());
            let rests = Vec::from_iter(texts.iter().map(|text| print(&text[head..])));
            let first = print(&texts[0][..head]);
            edits.push(Edit::swap(choice.node, format!("{{{first};{}}}", choice.among(&rests))));
        }
        for (least_shared, as_table) in
            [(4, false), (4, true), (usize::MAX, false), (usize::MAX, true)]
        {
            let choose = |parts: &[&[Piece]]| choose_text(&choice, parts, as_table);
            format.pieces = merged(&texts, least_shared, &choose);
            edits.push(Edit::swap(choice.node, format.open()));
        }
    }
}

fn shared_start(texts: &[&[Piece]]) -> usize {
    let is_prefix = |n: &usize| texts.iter().all(|text| text.starts_with(&texts[0][..*n]));
    (1..=texts[0].len()).take_while(is_prefix).count()
}

/// One text for several: their common ends and middles, and a choice wherever they differ.
fn merged(texts: &[&[Piece]], least: usize, choose: &dyn Fn(&[&[Piece]]) -> Piece) -> Vec<Piece> {
    let (first, head) = (texts[0], shared_start(texts));
    let rests: Vec<_> = texts.iter().map(|text| &text[head..]).collect();
    let is_suffix = |n: &usize| rests.iter().all(|rest| rest.ends_with(&first[first.len() - n..]));
    let tail = (1..=rests[0].len()).take_while(is_suffix).count();
    let rests: Vec<_> = rests.iter().map(|rest| &rest[..rest.len() - tail]).collect();
    let places = |run: &[Piece]| -> Option<Vec<usize>> {
        rests.iter().map(|rest| rest.windows(run.len()).position(|other| other == run)).collect()
    };
    let lengths = (least..=rests[0].len()).rev().filter(|_| rests[0].len() < LONGEST_SEARCHED);
    let mut runs = lengths.flat_map(|length| rests[0].windows(length));
    let middle = match runs.find_map(|run| Some((run, places(run)?))) {
        Some((run, places)) => {
            let (before, after): (Vec<_>, Vec<_>) =
                rests.iter().zip(places).map(|(it, at)| (&it[..at], &it[at + run.len()..])).unzip();
            [merged(&before, least, choose), run.to_vec(), merged(&after, least, choose)].concat()
        }
        None if rests.iter().all(|rest| rest.is_empty()) => Vec::new(),
        None => vec![choose(&rests)],
    };
    [&first[..head], &middle, &first[first.len() - tail..]].concat()
}

/// A placeholder for whichever of these texts the choice picks.
fn choose_text(choice: &Choice, texts: &[&[Piece]], as_table: bool) -> Piece {
    let literal = |text: &&[Piece]| Piece::literal(text).map(|text| encode(&text));
    let value =
        |text: &&[Piece]| if let [only] = text { only.plain().map(String::from) } else { None };
    let mixed = |text: &&[Piece]| match (literal(text), Format::string(text.to_vec()).open()) {
        (Some(literal), _) => {
            if as_table {
                literal
            } else {
                literal + ".into()"
            }
        }
        (_, format) => {
            if as_table {
                format!("&{format}")
            } else {
                format
            }
        }
    };
    let alike = texts.iter().map(literal).collect::<Option<Vec<_>>>();
    let alike = alike.or_else(|| texts.iter().map(value).collect());
    let values = alike.unwrap_or_else(|| texts.iter().map(mixed).collect());
    Piece::value(if as_table { choice.table(&values) } else { choice.among(&values) })
}

fn table(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for choice in Choice::all(program) {
        let is_value = |value: &Node| value.is_pure() && !value.is_unit();
        // A choice among small numbers is an index already.
        let is_index = choice.node.is_in(INDEX_EXPR);
        if choice.values.iter().all(is_value) && !is_index {
            let values = texts(&choice.values);
            let tables = choice.direct_tables(&values).into_iter().chain([choice.table(&values)]);
            edits.extend(tables.map(|text| Edit::swap(choice.node, text)));
        }
    }
}
