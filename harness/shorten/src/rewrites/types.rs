//! Types: leave them out, shorten them, or spell them once.

use std::collections::BTreeSet;

use golf_judge::tokens::{Kind, Span, code_tokens};
use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::{Node, captures};

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 annotation: "let n:i32=a;n*n" => "let n=a;n*n";
    0.4 infer: "f(i as i32)" => "f(i as _)";
    0.9 inline_alias: "type T=u8;a as T" => "a as u8";
    0.9 make_alias: "a as u128+b as u128" => "type A=u128;a as A+b as A";
    0.8 inline_import: "use std::cmp::{max,min};max(a,min(b,c))"
        => "use std::cmp::{min};std::cmp::max(a,min(b,c))";
    0.5 glob_import: "use std::cmp::{max,min};max(a,min(b,c))" => "use std::cmp::*;max(a,min(b,c))";
    0.85 rename_word: "struct Pt(u8);Pt(1).0" => "struct A(u8);A(1).0";
};

fn annotation(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.nodes() {
        let in_closure = || node.ancestors().nth(1).is_some_and(|n| n.kind() == CLOSURE_EXPR);
        match (node.kind(), node.pattern().zip(node.annotation())) {
            (LET_STMT, Some((name, of))) => {
                let gone = Edit::delete(name.end()..of.end());
                // A suffix on its first item can give the type of a list.
                let item = of.subtree().filter(|it| it.kind() == NAME_REF).last();
                let first =
                    node.subtree().find(|it| it.start() > of.end() && it.integer().is_some());
                let typed = first
                    .zip(item)
                    .map(|(first, item)| (first.span(), [first.text(), item.text()].concat()));
                edits.extend(
                    typed
                        .map(|(first, text)| gone.clone().replace(first, text))
                        .into_iter()
                        .chain([gone]),
                );
            }
            (PARAM, Some((name, of))) if in_closure() => {
                edits.push(Edit::delete(name.end()..of.end()));
            }
            (RET_TYPE, _) if node.is_in(CLOSURE_EXPR) => edits.push(Edit::delete(node.span())),
            (GENERIC_ARG_LIST, _) if node.text().starts_with("::") => {
                edits.push(Edit::delete(node.span()));
            }
            _ => {}
        }
    }
}

fn infer(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.nodes().filter(|node| node.is_type()) {
        let owner = node.ancestors().find(|up| up.is_expression() || up.is_statement());
        if owner.is_some_and(|owner| owner.is_expression() || owner.kind() == LET_STMT) {
            edits.push(Edit::new(node.span(), "_"));
        }
    }
}

/// Replaces a name everywhere outside the item that introduces it.
fn expand(program: &ParsedSource, mut edit: Edit, item: Node, name: &str, meaning: &str) -> Edit {
    for at in program.occurrences(name).filter(|at| !item.covers(at)) {
        let (before, after) = (&program.source()[..at.start], &program.source()[at.end..]);
        if after.starts_with("::") && meaning.contains(['[', '(', '<', '&']) {
            edit = edit.replace(at, format!("<{meaning}>"));
        } else if !before.ends_with("::") && (!before.ends_with('.') || before.ends_with("..")) {
            edit = edit.replace(at, meaning);
        }
    }
    edit
}

fn inline_alias(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for alias in program.all(TYPE_ALIAS) {
        if let Some((name, meaning)) = alias.child(NAME).zip(alias.annotation()) {
            let edit = Edit::delete(alias.span());
            edits.push(expand(program, edit, alias, name.text(), meaning.text()));
        }
    }
}

/// Capitals that the program does not use, from a place in the alphabet onwards.
fn spare_capital(program: &ParsedSource, skipped: usize) -> Option<String> {
    let capitals = ('A'..='Z').map(String::from);
    let spare: Vec<_> = capitals.filter(|c| program.occurrences(c).next().is_none()).collect();
    spare.iter().cycle().nth(skipped).cloned()
}

fn make_alias(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let types = || program.nodes().filter(|node| node.is_type() && node.text().len() > 3);
    let Some(alias) = spare_capital(program, 0) else { return };
    for text in types().map(Node::text).collect::<BTreeSet<_>>() {
        let places: Vec<Span> = types().filter(|n| n.text() == text).map(Node::span).collect();
        if places.len() > 1 {
            let edit = Edit::new(0..0, format!("type {alias}={text};"));
            edits.push(places.into_iter().fold(edit, |edit, at| edit.replace(at, &alias)));
        }
    }
}

fn inline_import(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for leaf in program.all(USE_TREE).filter(|tree| !tree.text().ends_with(['}', '*'])) {
        let Some(import) = leaf.ancestors().find(|up| up.kind() == USE) else { continue };
        let paths = [leaf].into_iter().chain(leaf.ancestors()).filter_map(|up| up.child(PATH));
        let mut segments: Vec<_> = paths.map(Node::text).filter(|text| *text != "self").collect();
        segments.reverse();
        let path = segments.join("::");
        let name = leaf.child(RENAME).and_then(|rename| rename.child(NAME)).map(Node::text);
        let name = name.or(path.rsplit("::").next()).unwrap_or_default();
        let gone = if leaf.is_in(USE) { import.span() } else { program.with_comma(leaf.span()) };
        edits.push(expand(program, Edit::delete(gone), import, name, &path));
    }
}

fn glob_import(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for tree in program.all(USE_TREE) {
        let last = tree.child(PATH).and_then(|path| path.child(PATH_SEGMENT));
        let names = tree.child(USE_TREE_LIST).or(last);
        edits.extend(names.map(|names| Edit::new(names.span(), "*")));
        edits.extend(tree.child(USE_TREE_LIST).map(|list| Edit::new(list.span(), list.inside())));
    }
    let globs = program.all(USE).filter(|it| it.text().contains('*'));
    edits.extend(globs.map(|glob| Edit::delete(glob.span())));
    let old = program.all(USE).filter(|it| it.text() == "use std::*;").map(Node::span);
    let prefixes = program.occurrences("std").map(|at| at.start..at.end + "::".len());
    let edit = Edit::default().replace_all(old.chain(prefixes), " ");
    edits.extend((edit.splices.len() > 1).then(|| edit.insert(0, "use std::*;")));
}

/// One letter for a name that scopes cannot settle: a type, field, method, variant or label.
fn rename_word(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let is_settled = |name: &Node| program.bindings().any(|b| b.name == name.text() && !b.pinned);
    let declared = program.all(NAME).filter(|name| !is_settled(name) && name.text() != "main");
    let in_macros = program
        .tokens()
        .filter(|t| program.source()[..t.start].ends_with('$') && t.kind == Kind::Name);
    let words =
        declared.chain(program.all(LIFETIME)).map(Node::text).chain(in_macros.map(|t| t.text));
    let words: BTreeSet<_> = words.filter(|w| w.trim_start_matches('\'').len() > 1).collect();
    let captured = captures(&code_tokens(program.source()));
    for (number, word) in words.into_iter().enumerate() {
        let Some(letter) = spare_capital(program, number) else { return };
        let quote = if word.starts_with('\'') { "'" } else { "" };
        let in_strings = captured.iter().filter(|at| program.source()[at.start..at.end] == *word);
        let places = program.occurrences(word).chain(in_strings.cloned());
        edits.push(Edit::default().replace_all(places, &format!("{quote}{letter}")));
    }
}
