//! Code that is only there for speed. The slow way to find divisors is the short one.

use ra_ap_parser::SyntaxKind::*;

use super::functions::functions;
use super::looping::ForLoop;
use super::rewrite::{Rewrite, rewrites};
use super::substitution::definition;
use crate::edit::Edit;
use crate::names::Binding;
use crate::normal::is_target;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 past_the_root: "let mut n=2;while n*n<=c{if c%n<1{a+=n;if n*n<c{a+=c/n}}n+=1}"
        => "for n in 2..c{if c%n<1{a+=n}}";
    0.6 unsieve: "let mut w=[true;9];for n in 2..3{for m in(n*n..9).step_by(n){w[m]=false}}w[i+4]"
        => "(2..i+4).all(|by0|(i+4)%by0>0)";
    0.6 common_divisors: "fn g(m:i32,n:i32)->i32{if n<1{m}else{g(n,m%n)}}g(a,c)==1"
        => "(2..=c).all(|by0|a%by0|c%by0>0)";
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

/// An array in which a loop inside another strikes out multiples only says what is prime.
fn unsieve(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for flags in program.bindings() {
        edits.extend(
            ["", "NUMBER>1&&"].into_iter().filter_map(|guard| test_in_place(program, flags, guard)),
        );
    }
}

fn test_in_place(program: &ParsedSource, flags: &Binding, guard: &str) -> Option<Edit> {
    let (declaration, array) = definition(program, flags)?;
    let is_prime: bool = array.operands().next()?.text().parse().ok()?;
    let (mut edit, mut strikes, by) =
        (Edit::delete(declaration.span()), false, program.fresh_name("by"));
    let places =
        program.uses(flags)?.into_iter().map(|it| it.parent().filter(|up| up.kind() == INDEX_EXPR));
    let places: Vec<_> = places.collect::<Option<_>>()?;
    let (writes, reads): (Vec<Node>, Vec<Node>) = places.into_iter().partition(|it| is_target(*it));
    for write in writes {
        let is_loop = |up: &Node| matches!(up.kind(), FOR_EXPR | WHILE_EXPR);
        let loops: Vec<_> = write.ancestors().filter(is_loop).collect();
        strikes |= loops.len() > 1;
        let is_needed =
            |outer: &&Node| outer.text().contains("print") || outer.text().contains(".push(");
        let gone = loops.iter().take(2).take_while(|it| !is_needed(it)).last().copied();
        edit = edit.replace(gone.or(write.parent())?.statement()?.span(), "");
    }
    for read in reads {
        let number = read.operands().nth(1)?.grouped();
        let (not, guard) = (if is_prime { "" } else { "!" }, guard.replace("NUMBER", &number));
        edit = edit.and(&Edit::swap(
            read,
            format!("{not}({guard}(2..{number}).all(|{by}|{number}%{by}>0))"),
        ));
    }
    strikes.then_some(edit)
}

/// Euclid's algorithm as a search through all numbers.
fn common_divisors(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let by = program.fresh_name("by");
    for function in functions(program).filter(|function| function.item.list().len() == 2) {
        let is_remainder = |(left, operator, right): (Node, &str, Node)| {
            operator == "%" && [left, right].iter().all(|it| it.kind() == PATH_EXPR)
        };
        if !function.item.subtree().filter_map(Node::binary).any(is_remainder) {
            continue;
        }
        let outside =
            function.calls.iter().flatten().filter(|it| !function.item.covers(&it.span()));
        for larger in [1, 0] {
            let searched = |call: &Node| {
                let [one, other] = call.list()[..] else { return None };
                let (end, one, other) =
                    ([one, other][larger].grouped(), one.grouped(), other.grouped());
                let rests = format!("{one}%{by}|{other}%{by}");
                Some(match call.parent()?.binary().map(|(_, operator, it)| (operator, it.text())) {
                    Some(("==", "1") | ("<", "2")) => {
                        Edit::swap(call.parent()?, format!("(2..={end}).all(|{by}|{rests}>0)"))
                    }
                    _ => Edit::swap(*call, format!("(1..={end}).rfind(|{by}|{rests}<1).unwrap()")),
                })
            };
            let mut calls = outside.clone();
            edits.extend(
                calls.try_fold(Edit::default(), |all, call| Some(all.and(&searched(call)?))),
            );
        }
    }
}
