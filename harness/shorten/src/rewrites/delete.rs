//! Leave something out and see whether it mattered.

use golf_judge::tokens::{Kind, Token};
use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.02 token: "(-a).abs()" => "a.abs()";
    0.15 modifier: "let mut w=[a];w[0]" => "let w=[a];w[0]";
    0.7 separator: "o.map(|n|{f(n);});" => "o.map(|n|f(n));";
    0.1 brackets: "a*(b/i as i32)" => "a*b/i as i32";
    0.08 statement: "f(a);b.abs();f(c)" => "f(a);f(c)";
    0.9 unused_item: "struct S;impl S{}a" => "a";
    0.1 part: "match a{7 if b>0=>c,_=>d}" => "match a{7=>c,_=>d}";
    0.4 derive: "#[derive(Clone,Debug)]enum E{}a" => "#[derive(Debug)]enum E{}a";
    0.08 wrapper: "s.trim().len()" => "s.len()";
    0.1 branches: "c=if a>b{d}else{a}" => "c=d";
};

fn token(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let is_bang = |t: &Token| t.text == "!" && program.source()[t.end()..].starts_with("(\"");
    let tokens = program.tokens().filter(|t| !is_bang(t));
    // Words, literals and commas have rewrites of their own.
    let tokens = tokens.filter(|t| t.kind == Kind::Punct && !matches!(t.text, "," | "." | "::"));
    edits.extend(tokens.map(|token| Edit::delete(token.start..token.end())));
}

fn modifier(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for word in ["mut", "move", "ref", "const", "return", "'static"] {
        edits.extend(program.occurrences(word).map(Edit::delete));
    }
}

/// A semicolon or comma beside a closing brace.
fn separator(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let ends_in_block = |node: Node| {
        let last = node.operands().last();
        last.is_some_and(|last| last.text().ends_with('}') && last.kind() != BIN_EXPR)
    };
    for node in program.all(EXPR_STMT).chain(program.all(MATCH_ARM)) {
        if node.text().ends_with([';', ','])
            && (node.after().starts_with('}') || ends_in_block(node))
        {
            edits.push(Edit::delete(node.end() - 1..node.end()));
        }
    }
}

fn without_brackets(node: Node) -> Edit {
    Edit::delete(node.start()..node.start() + 1).replace(node.end() - 1..node.end(), "")
}

fn brackets(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let kinds = [PAREN_EXPR, PAREN_PAT, PAREN_TYPE];
    edits.extend(program.nodes().filter(|n| kinds.contains(&n.kind())).map(without_brackets));
}

fn statement(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let is_used = |item: Node| program.declared_by(item).is_some();
    let parts = program.nodes().filter(|node| node.is_statement() || node.kind() == MATCH_ARM);
    edits.extend(parts.filter(|part| !is_used(*part)).map(|part| Edit::delete(part.span())));
}

/// A type, method or import whose name appears nowhere else, and a type's `impl` blocks with it.
fn unused_item(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for item in program.nodes().filter(|item| item.is_statement() || item.is_in(ASSOC_ITEM_LIST)) {
        let name = match item.kind() {
            USE => item.subtree().filter(|node| node.kind() == NAME_REF).last(),
            _ => item.child(NAME).filter(|_| program.declared_by(item).is_none()),
        };
        let Some(name) = name.map(Node::text) else { continue };
        let implements = |block: &Node| block.children().any(|target| target.text() == name);
        let parts: Vec<_> = program.all(IMPL).filter(implements).chain([item]).collect();
        if program.occurrences(name).all(|at| parts.iter().any(|part| part.covers(&at))) {
            edits.push(parts.iter().fold(Edit::default(), |e, part| e.replace(part.span(), "")));
        }
    }
}

/// Whatever the grammar can do without: an element of a list, a clause, an `else` or a label.
fn part(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let lists = [ARRAY_EXPR, USE_TREE_LIST, VARIANT_LIST];
    let elements = program.nodes().filter(|node| lists.iter().any(|&list| node.is_in(list)));
    edits.extend(elements.map(|element| Edit::delete(program.with_comma(element.span()))));
    let kinds = [MATCH_GUARD, WHERE_CLAUSE, GENERIC_PARAM_LIST, ATTR, LET_ELSE, VISIBILITY];
    let clauses = program.nodes().filter(|node| kinds.contains(&node.kind()));
    edits.extend(clauses.map(|clause| Edit::delete(clause.span())));
    for branches in program.all(IF_EXPR).map(|node| node.operands().collect::<Vec<_>>()) {
        if let [_, then, otherwise] = branches[..] {
            edits.push(Edit::delete(then.end()..otherwise.end()));
        }
    }
    // The condition in `digit @ 0..=9`.
    for pattern in program.all(IDENT_PAT).filter(|pattern| pattern.pattern().is_some()) {
        edits.extend(pattern.child(NAME).map(|name| Edit::delete(name.end()..pattern.end())));
    }
    for label in program.all(LABEL) {
        let name = label.text().trim_end_matches(':');
        edits.push(Edit::delete(label.span()).replace_all(program.occurrences(name), " "));
    }
}

fn derive(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for attribute in program.all(ATTR).filter(|attribute| attribute.text().contains("derive(")) {
        let words = program.tokens().filter(|t| t.kind == Kind::Name && t.text != "derive");
        let traits = words.map(|word| word.start..word.end()).filter(|at| attribute.covers(at));
        edits.extend(traits.map(|at| Edit::delete(program.with_comma(at))));
    }
}

/// The values that an expression is made of: operands and arguments, but not what is called.
fn parts(node: Node) -> Vec<Node> {
    let operands = node.operands().skip(usize::from(node.kind() == CALL_EXPR));
    let parts = operands.chain(node.list()).filter(|part| part.is_expression() && !part.is_body());
    parts.map(Node::bare).collect()
}

fn wrappers(program: &ParsedSource) -> impl Iterator<Item = Node<'_>> {
    let kinds = [PAREN_EXPR, BLOCK_EXPR, FOR_EXPR, WHILE_EXPR, CLOSURE_EXPR, LET_EXPR];
    let is_loop = |node: &Node| node.kind() == RANGE_EXPR && !node.is_in(INDEX_EXPR);
    let wrappers = program.expressions().filter(move |node| !kinds.contains(&node.kind()));
    wrappers.filter(move |node| !node.is_unit() && !is_loop(node))
}

/// Puts one part in place of the whole. Only what surrounds the part is cut, so that edits inside
/// the part can be combined with this one.
fn keep_only(whole: Node, part: Node) -> Edit {
    if whole.is_body() || whole.is_in(EXPR_STMT) {
        return Edit::swap(whole, part.text());
    }
    Edit::new(whole.start()..part.start(), "(").replace(part.end()..whole.end(), ")")
}

fn wrapper(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for whole in wrappers(program) {
        edits.extend(parts(whole).into_iter().map(|part| keep_only(whole, part)));
    }
}

/// One branch, arm or turn of a loop in place of the whole.
fn branches(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for body in program.expressions().filter(|body| body.is_body() && !body.is_in(FN)) {
        let Some(whole) = body.parent() else { continue };
        let is_short = body.children().all(|only| only.is_expression()) && body.is_block();
        edits.push(Edit::swap(whole, if is_short { body.inside() } else { body.text() }));
    }
    for arm in program.all(MATCH_ARM) {
        let whole_and_value = arm.ancestors().nth(1).zip(arm.operands().last());
        edits.extend(whole_and_value.map(|(whole, value)| Edit::swap(whole, value.text())));
    }
}
