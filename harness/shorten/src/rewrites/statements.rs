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
};

pub const LOCAL: &[Rewrite] = rewrites! {
    0.3 exchange: "if a>b{c=1}d=2" => "d=2;if a>b{c=1}";
    0.7 gather: "let x=1;f(a);let y=2;x+y" => "let x=1;let y=2;f(a);x+y";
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

/// Moves a `let` up to the one before it, in its own block or further out, to share its tuple.
fn gather(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for statement in program.all(LET_STMT).filter(|it| it.plain_let().is_some()) {
        let places = [statement].into_iter().chain(statement.ancestors());
        let earlier = places.flat_map(|it| {
            std::iter::successors(it.previous_sibling(), |it| it.previous_sibling())
        });
        let other = earlier.filter(|it| it.plain_let().is_some()).map(Node::end).next();
        let apart = other.filter(|end| *end < statement.start());
        edits.extend(apart.map(|end| Edit::delete(statement.span()).insert(end, statement.text())));
    }
}
