//! Long texts: what is repeated is written once, and lists lose their quotes.

use std::collections::BTreeSet;

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use super::variables::first_holder;
use crate::edit::Edit;
use crate::formats::{Format, Piece};
use crate::parsed::ParsedSource;
use crate::strings::{decode, encode};
use crate::sums::Sum;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.95 share_in_formats: r#"print!("on the high wall, on the high wall.")"#
        => r#"print!("{}, {}.","on the high wall","on the high wall")"#;
    0.8 split_list: r#"["ab","c"][i]"# => "\"ab\nc\".lines().nth(i).unwrap()";
    0.7 unzip: r#"for(n,w)in[(1,"a"),(2,"b")]{t+=w;a+=n}"#
        => "for(n,w)in[1,2].into_iter().zip(\"a\nb\".lines()){t+=w;a+=n}";
    0.3 numbers_to_text: "[65,66,67][i]" => r#"b"ABC"[i]"#;
};

/// The repeated parts of some texts that save the most when each use costs `cost`, best first.
pub fn refrains(texts: &[String], cost: usize) -> Vec<String> {
    let mut suffixes: Vec<(&str, Option<char>)> = Vec::new();
    for text in texts {
        suffixes
            .extend(text.char_indices().map(|(at, _)| (&text[at..], text[..at].chars().last())));
    }
    suffixes.sort_unstable();
    let common = |pair: &[(&'_ str, Option<char>)]| {
        let [(one, before), (other, before_other)] = pair else { return None };
        let extends = before.is_some() && before == before_other;
        let shared = one.chars().zip(other.chars()).take_while(|(a, b)| !extends && a == b);
        Some(shared.map(|(c, _)| c).collect::<String>()).filter(|text| text.len() > cost + 1)
    };
    let mut found = Vec::from_iter(suffixes.windows(2).filter_map(common).collect::<BTreeSet<_>>());
    found.sort_by_key(|text| usize::MAX - text.len());
    found.truncate(200);
    let saving = |part: &String| {
        let count: usize = texts.iter().map(|text| text.matches(part).count()).sum();
        (count * (part.len() - cost)).saturating_sub(part.len() + 2)
    };
    found.retain(|part| saving(part) > 0);
    found.sort_by_cached_key(|part| usize::MAX - saving(part));
    found.truncate(5);
    found
}

fn share_in_formats(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let calls = program.all(CALL_EXPR).filter_map(|call| Some((call, Format::of(call)?)));
    let calls: Vec<_> = calls.collect();
    let texts = |format: &Format| -> Vec<String> {
        format.pieces.split(|it| matches!(it, Piece::Slot(_))).filter_map(Piece::literal).collect()
    };
    let replaced = |format: &Format, part: &str, value: &str| {
        let (part, mut rest, mut pieces) = (Piece::text(part), &format.pieces[..], Vec::new());
        while let Some((first, others)) = rest.split_first() {
            let after = rest.strip_prefix(&part[..]);
            pieces.push(if after.is_some() { Piece::value(value) } else { first.clone() });
            rest = after.unwrap_or(others);
        }
        (pieces != format.pieces).then(|| Format { head: format.head.clone(), pieces }.open())
    };
    for (call, format) in &calls {
        let shared = refrains(&texts(format), 3).into_iter();
        let shared = shared.filter_map(|part| replaced(format, &part, &encode(&part)));
        edits.extend(shared.map(|text| Edit::new(call.span(), text)));
    }
    let name = program.fresh_name("words");
    for part in refrains(&calls.iter().flat_map(|(_, it)| texts(it)).collect::<Vec<_>>(), 3) {
        let changed =
            calls.iter().filter_map(|(call, it)| Some((call.span(), replaced(it, &part, &name)?)));
        let (places, calls): (Vec<_>, Vec<_>) = changed.unzip();
        let edit =
            places.iter().zip(calls).fold(Edit::default(), |e, (at, it)| e.replace(at.clone(), it));
        edits.push(match first_holder(program, &places).next() {
            Some(first) => edit.insert(first.start(), format!("let {name}={};", encode(&part))),
            None => edit.insert(0, format!("const {name}:&str={};", encode(&part))),
        });
    }
}

fn elements(array: Node) -> Vec<Node> {
    let is_list = array.operands().next().is_some_and(|first| !first.after().starts_with(';'));
    array.operands().filter(|_| is_list && array.kind() == ARRAY_EXPR).collect()
}

fn strings(elements: &[Node]) -> Option<Vec<String>> {
    elements.iter().map(|it| decode(it.text()).filter(|_| it.kind() == LITERAL)).collect()
}

/// An iterator over these texts.
fn split(texts: &[String]) -> Option<String> {
    let mark = "\n |~".chars().find(|mark| texts.iter().all(|text| !text.contains(*mark)))?;
    let mut whole = texts.join(&mark.to_string());
    if mark != '\n' {
        return Some(format!("{}.split('{mark}')", encode(&whole)));
    }
    whole.extend(texts.last()?.is_empty().then_some(mark));
    Some(format!("{}.lines()", encode(&whole)))
}

fn split_list(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for array in program.all(ARRAY_EXPR) {
        let Some(texts) = strings(&elements(array)).filter(|texts| texts.len() > 1) else {
            continue;
        };
        let Some((items, user)) = split(&texts).zip(array.parent()) else { continue };
        let Some(index) = user.operands().nth(1).filter(|_| user.kind() == INDEX_EXPR) else {
            edits.push(Edit::swap(with_iteration(array), &items));
            edits.push(Edit::swap(array, format!("Vec::from_iter({items})")));
            continue;
        };
        // Backwards through the start of a list is forwards through the end of its reverse.
        if let Some(end) = index.operands().next().filter(|_| index.text().starts_with("..")) {
            let backwards = user.ancestors().take(2).find(|up| up.receiver(&["rev"]).is_some());
            let skipped =
                Sum::from((texts.len() - usize::from(index.text().starts_with("..="))) as i128);
            let reversed = split(&Vec::from_iter(texts.iter().rev().cloned())).unwrap_or_default();
            let skipping = format!("{reversed}.skip({})", skipped.plus(-1, &Sum::of(end)));
            edits.extend(backwards.map(|it| Edit::swap(it, skipping)));
            continue;
        }
        edits.push(Edit::swap(user, format!("{items}.nth({}).unwrap()", index.text())));
        // Entries of one length can be cut from one string.
        let (width, index) = (texts.iter().map(String::len).max().unwrap_or(0), index.grouped());
        let whole = encode(&texts.iter().map(|text| format!("{text:width$}")).collect::<String>());
        let cut = format!("{whole}[{index}*{width}..][..{width}]");
        edits.push(Edit::swap(user, format!("&{cut}")));
        edits.push(Edit::swap(user, format!("{cut}.trim()")));
        if let [one, other] = &texts[..] {
            let (text, n) = (encode(&format!("{one}{other}")), one.len() + other.len());
            let range =
                if one.is_empty() { format!("..{index}*{n}") } else { format!("{index}*{n}..") };
            edits.extend(
                (one.is_empty() || other.is_empty())
                    .then(|| Edit::swap(user, format!("&{text}[{range}]"))),
            );
        }
    }
}

/// A table of pairs as two lists, whose strings need no quotes.
fn unzip(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for array in program.all(ARRAY_EXPR) {
        let pairs = elements(array);
        let column = |at| {
            let parts = pairs
                .iter()
                .map(|pair| pair.operands().nth(at).filter(|_| pair.kind() == TUPLE_EXPR));
            let parts = parts.collect::<Option<Vec<_>>>().filter(|it| it.len() > 1)?;
            let list = || {
                format!(
                    "[{}].into_iter()",
                    Vec::from_iter(parts.iter().map(|it| it.text())).join(",")
                )
            };
            strings(&parts).map_or_else(|| Some(list()), |texts| split(&texts))
        };
        if let (Some(first), Some(second), None) = (column(0), column(1), column(2)) {
            edits.push(Edit::swap(with_iteration(array), format!("{first}.zip({second})")));
        }
    }
}

/// `array`, with the `.iter()` or `&` that an iterator in its place does not need.
fn with_iteration(array: Node) -> Node {
    let iterates =
        |up: &Node| up.receiver(&["iter", "into_iter"]).is_some() || up.kind() == REF_EXPR;
    array.parent().filter(iterates).unwrap_or(array)
}

/// Small numbers as a byte string, larger ones as characters, and consecutive ones as a range.
fn numbers_to_text(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for array in program.all(ARRAY_EXPR) {
        let character = |it: &Node| char::from_u32(it.integer()?.try_into().ok()?);
        let text: Option<String> = elements(array).iter().map(character).collect();
        let Some(text) = text.filter(|text| text.chars().count() > 2) else { continue };
        let (first, count) =
            (text.chars().next().map_or(0, u32::from), text.chars().count() as u32);
        if array.is_in(FOR_EXPR) && text.chars().map(u32::from).eq(first..first + count) {
            edits.push(Edit::swap(array, format!("{first}..{}", first + count)));
        }
        let tables = match text.is_ascii() {
            true => [format!("b{}", encode(&text)), format!("*b{}", encode(&text))],
            false => [
                format!("{}.chars().map(|code|code as _)", encode(&text)),
                format!("Vec::from_iter({}.chars())", encode(&text)),
            ],
        };
        let named = array
            .parent()
            .and_then(Node::pattern)
            .and_then(|it| program.uses(program.declared_by(it)?));
        let lookups = Vec::from_iter(
            named
                .unwrap_or(vec![array])
                .into_iter()
                .filter_map(Node::parent)
                .filter(|up| up.kind() == INDEX_EXPR),
        );
        for table in tables {
            for cast in ["", "as _", "as i32", "as u32", "as usize"] {
                let cast = |edit: Edit, it: &Node| {
                    edit.insert(it.start(), "(").insert(it.end(), format!("{cast})"))
                };
                edits.push(lookups.iter().fold(Edit::swap(array, &table), cast));
            }
        }
    }
}
