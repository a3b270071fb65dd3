//! Code that is only there for speed. The slow way to find divisors is the short one.

use ra_ap_parser::SyntaxKind::*;

use super::looping::ForLoop;
use super::rewrite::{Rewrite, rewrites};
use super::substitution::definition;
use crate::edit::Edit;

use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 past_the_root: "let mut n=2;while n*n<=c{if c%n<1{a+=n;if n*n<c{a+=c/n}}n+=1}"
        => "for n in 2..c{if c%n<1{a+=n}}";
};

/// A loop that stops at a number's square root goes all the way, and need not make up for the rest.
fn past_the_root(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.nodes().filter(|node| matches!(node.kind(), WHILE_EXPR | FOR_EXPR)) {
        edits.extend(to_the_number(program, node).into_iter().flatten());
    }
}

fn to_the_number(program: &ParsedSource, node: Node) -> Option<Vec<Edit>> {
    let [head, body] = node.operands().collect::<Vec<_>>()[..] else { return None };
    let mut remainders = body.subtree().filter_map(Node::binary).filter(|it| it.1 == "%");
    let (number, _, divisor) = remainders.find(|(number, ..)| head.mentions(number.text()))?;
    let (number, name) = (number.text(), divisor.text());
    if !head.text().contains("sqrt") && !head.text().contains(&format!("{name}*{name}")) {
        return None;
    }
    let (first, mut edit) = match ForLoop::of(node) {
        Some(_) => {
            (head.subtree().find(|it| it.kind() == RANGE_EXPR)?.operands().next()?, Edit::default())
        }
        None => {
            let (declaration, first) = definition(program, program.named_by(divisor)?)?;
            let steps =
                body.children().filter(|it| it.assignment().is_some_and(|it| it.0.text() == name));
            (first, Edit::delete(declaration.span()).replace_all(steps.map(Node::span), " "))
        }
    };
    let partner = format!("{number}/{name}");
    for quotient in body.subtree().filter(|it| it.kind() == BIN_EXPR && it.text() == partner) {
        edit = edit.and(&without_partner(program, quotient, &format!("{number}%{name}")));
    }
    let leftover = node
        .statement()?
        .next_sibling()
        .filter(|it| it.text().starts_with(&format!("if {number}")));
    let ways = [number.to_owned(), format!("={number}")].into_iter().flat_map(|end| {
        let head = format!("for {name} in {}..{end}", first.grouped());
        let whole = edit.clone().replace(node.start()..body.start(), head);
        leftover.map(|it| whole.clone().replace(it.span(), "")).into_iter().chain([whole])
    });
    Some(ways.collect())
}

/// Drops what is done with a divisor's partner, up to the statement that makes the `test`.
fn without_partner(program: &ParsedSource, quotient: Node, test: &str) -> Edit {
    if quotient.parent().and_then(Node::binary).is_some_and(|(_, operator, _)| operator == "+") {
        return Edit::new(quotient.span(), "0");
    }
    let named = quotient.parent().and_then(Node::pattern).and_then(|it| program.declared_by(it));
    let uses = named.and_then(|binding| program.uses(binding)).unwrap_or_default();
    let statements = uses.into_iter().chain([quotient]).filter_map(|place| {
        let within = place.ancestors().take_while(|up| !up.text().contains(test));
        within.filter(|up| up.is_statement()).last()
    });
    Edit::default().replace_all(statements.map(Node::span), " ")
}
