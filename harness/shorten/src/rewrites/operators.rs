//! Other operators, and other orders of their operands.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::brackets::opposite_comparison;
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.9 commute: "(a as u8)<9" => "9>a as u8";
    0.8 negate: "!(a<b||!v.is_empty())" => "a>=b&&v.is_empty()";
    0.9 swap_branches: "if a<=b{c}else{d}" => "if a>b{d}else{c}";
    0.3 short_circuit: "if a>=b{f(1);}f(2)" => "a<b||f(1)>0;f(2)";
    0.9 guard: "for n in 0..3{if n==1{continue}a+=n}" => "for n in 0..3{if n!=1{a+=n}}";
};

fn binaries(program: &ParsedSource) -> impl Iterator<Item = (Node<'_>, Node<'_>, &str, Node<'_>)> {
    let nodes = program.all(BIN_EXPR);
    nodes.filter_map(|node| {
        node.binary().map(|(left, operator, right)| (node, left, operator, right))
    })
}

fn commute(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, left, operator, right) in binaries(program) {
        let mirrored = match operator {
            "+" | "*" | "&" | "|" | "^" | "==" | "!=" | "&&" | "||" => operator,
            "<" => ">",
            ">" => "<",
            "<=" => ">=",
            ">=" => "<=",
            _ => continue,
        };
        edits.push(Edit::swap(node, [&right.grouped(), mirrored, &left.grouped()].concat()));
    }
}

fn opposite(condition: Node) -> String {
    let condition = condition.bare();
    let Some((left, operator, right)) = condition.binary() else {
        let negated =
            condition.text().strip_prefix('!').filter(|_| condition.kind() == PREFIX_EXPR);
        return negated.map_or_else(|| format!("!{}", condition.grouped()), str::to_owned);
    };
    let operator = match operator {
        "&&" | "&" => return format!("({})||({})", opposite(left), opposite(right)),
        "||" | "|" => return format!("({})&&({})", opposite(left), opposite(right)),
        _ => opposite_comparison(operator),
    };
    let compared = |operator| [&*left.grouped(), operator, &right.grouped()].concat();
    operator.map_or_else(|| format!("!{}", condition.grouped()), compared)
}

fn negate(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.all(PREFIX_EXPR).filter(|node| node.text().starts_with("!(")) {
        edits.extend(node.operands().map(|inner| Edit::swap(node, opposite(inner))));
    }
}

/// Each `if` with its condition and branches.
fn conditionals(program: &ParsedSource) -> impl Iterator<Item = (Node<'_>, Vec<Node<'_>>)> {
    program.all(IF_EXPR).map(|node| (node, node.operands().collect()))
}

fn swap_branches(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, parts) in conditionals(program) {
        if let [condition, then, otherwise] = parts[..] {
            let first = if otherwise.is_block() { otherwise.inside() } else { otherwise.text() };
            let text = format!("if({}){{{first}}}else{}", opposite(condition), then.text());
            edits.push(Edit::swap(node, text));
        }
    }
}

/// `if` as `||` or `&&`, with the body made into a truth value.
fn short_circuit(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, parts) in conditionals(program) {
        let [condition, then] = parts[..] else { continue };
        if then.children().count() != 1
            || then.is_unit()
                && !then.text().ends_with(";}")
                && !then.jumps()
                && !then.text().contains(".push(")
        {
            continue;
        }
        let action = then.inside().trim_end_matches(';');
        let jumps = ["return", "break", "continue"].iter().any(|jump| action.starts_with(jump));
        for ending in if jumps { [""].as_slice() } else { &["", ">0", "==()"] } {
            let tests = [format!("({})||", opposite(condition)), condition.grouped() + "&&"];
            let action = if jumps { action.to_owned() } else { format!("({action}){ending}") };
            edits.extend(tests.map(|test| Edit::swap(node, format!("{test}{action};"))));
        }
    }
}

/// An early `continue` or `return` as an `if` around the rest of the block.
fn guard(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, parts) in conditionals(program) {
        let [condition, then] = parts[..] else { continue };
        let Some(statement) = node.parent().filter(|up| up.kind() == EXPR_STMT) else { continue };
        let Some(block) = statement.parent().filter(|up| up.kind() == BLOCK_EXPR) else { continue };
        let last = then.children().last().map(|last| {
            last.operands().next().filter(|_| last.kind() == EXPR_STMT).unwrap_or(last)
        });
        let Some(jump) = last.filter(|last| matches!(last.kind(), CONTINUE_EXPR | RETURN_EXPR))
        else {
            continue;
        };
        let value = jump.operands().next().map_or("", Node::text);
        let kept = [&program.source()[then.start() + 1..jump.start()], value].concat();
        let head = match kept.as_str() {
            "" => format!("if({}){{", opposite(condition)),
            kept => format!("if {}{{{kept}}}else{{", condition.text()),
        };
        edits.push(Edit::new(statement.span(), head).insert(block.end() - 1, "}"));
    }
}
