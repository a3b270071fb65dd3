//! The order and nesting of statements.

use ra_ap_parser::SyntaxKind::*;

use super::looping::Count;
use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const STRUCTURAL: &[Rewrite] = rewrites! {
    0.85 flatten: "c=1+{f(a);b}" => "f(a);c=1+b";
    0.8 rotate: "f(a);while a<9{a+=1;f(a);}" => "while{f(a);a<9}{a+=1}";
    0.6 happy_arm: "match r{Ok(n)=>n,Err(_)=>d}" => "let n=r.unwrap();n";
};

pub const LOCAL: &[Rewrite] = rewrites! {
    0.3 exchange: "if a>b{c=1}d=2" => "d=2;if a>b{c=1}";
};

/// Each statement with the next in its block.
fn pairs(program: &ParsedSource) -> impl Iterator<Item = (Node<'_>, Node<'_>)> {
    let blocks = program.nodes().filter(|node| node.is_block());
    let pairs = blocks.flat_map(|block| block.children().zip(block.children().skip(1)));
    pairs
        .filter(|(first, second)| first.is_statement() && first.kind() != FN && second.kind() != FN)
}

/// A statement as it must be written when another follows.
fn ended(statement: Node) -> String {
    let is_block =
        [IF_EXPR, FOR_EXPR, WHILE_EXPR, LOOP_EXPR, MATCH_EXPR].contains(&statement.kind());
    statement.text().to_owned() + if statement.is_expression() && !is_block { ";" } else { "" }
}

/// A statement as it may be written at the end of a block.
fn unended(statement: Node<'_>) -> &str {
    statement
        .text()
        .strip_suffix(';')
        .filter(|_| statement.kind() == EXPR_STMT)
        .unwrap_or(statement.text())
}

fn exchange(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (first, second) in pairs(program) {
        let last = if second.is_expression() { unended(first) } else { first.text() };
        edits.push(Edit::new(first.start()..second.end(), ended(second) + last));
    }
}

/// Moves the statements of a block that is used as a value to before the statement around it.
fn flatten(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for block in
        program.all(BLOCK_EXPR).filter(|block| !block.is_body() && !block.is_in(CLOSURE_EXPR))
    {
        let value = block.children().last().filter(|last| last.is_expression());
        let Some((value, outer)) = value.zip(block.ancestors().find(|up| up.is_statement())) else {
            continue;
        };
        let before = &program.source()[block.start() + 1..value.start()];
        edits.push(Edit::swap(block, value.text()).insert(outer.start(), before));
    }
}

/// A statement before a loop that is also the loop's last is written once, as its first.
fn rotate(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (first, second) in pairs(program) {
        let [head, body] = second.action().operands().collect::<Vec<_>>()[..] else { continue };
        let last = body.children().last().filter(|last| unended(*last) == unended(first));
        let Some(last) = last else { continue };
        let once = Edit::delete(first.span()).replace(last.span(), "");
        let inside = once.clone().insert(body.start() + 1, ended(first));
        match (second.action().kind(), Count::of(head).filter(Count::is_plain)) {
            (WHILE_EXPR, _) => {
                let test = format!("{{{}{}}}", ended(first), head.text());
                edits.extend([once.replace(head.span(), test), inside]);
            }
            (FOR_EXPR, Some(Count { start, end: Some(end), .. })) => {
                edits.push(
                    inside.replace(head.span(), Count::new(start, end.offset(1)).to_string()),
                );
            }
            _ => {}
        }
    }
}

/// A `match` that always finds `Ok` or `Some`, or always takes its first arm.
fn happy_arm(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.all(MATCH_EXPR) {
        let Some((tested, arms)) = node.operands().next().zip(node.child(MATCH_ARM_LIST)) else {
            continue;
        };
        for arm in arms.children() {
            let Some((pattern, value)) = arm.pattern().zip(arm.operands().last()) else { continue };
            let value = if value.is_block() { value.inside() } else { value.text() };
            let (tested, whole) = (tested.grouped(), pattern.text());
            if whole.starts_with("Ok(") || whole.starts_with("Some(") {
                let inner = pattern.inside();
                edits.push(Edit::swap(node, format!("{{let {inner}={tested}.unwrap();{value}}}")));
            } else if arms.children().next() == Some(arm) {
                edits.push(Edit::swap(node, format!("if let {whole}={tested}{{{value}}}")));
            }
        }
    }
}
