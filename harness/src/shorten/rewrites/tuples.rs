//! Several variables in one `let`.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::Rewrite;
use super::variables::substitute;
use crate::shorten::edit::Edit;
use crate::shorten::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = &[
    Rewrite::new(0.6, merge, ["let x=1;let(y,z)=(2,3);x+y+z", "let(x,y,z)=(1,2,3);x+y+z"]),
    Rewrite::new(0.7, split, ["let(x,y)=(1,2);x+y", "let x=1;let y=2;x+y"]),
    Rewrite::new(0.5, inline_element, ["let(x,y,z)=(a,b,c);x+y+z", "let(x,z)=(a,c);x+b+z"]),
];

/// A `let`'s patterns and values, each as a list without brackets.
fn sides(statement: Node<'_>) -> Option<(&str, &str)> {
    let is_plain = statement.kind() == LET_STMT && statement.annotation().is_none();
    let (pattern, value) =
        statement.pattern().zip(statement.operands().next()).filter(|_| is_plain)?;
    Some(match (pattern.kind(), value.kind()) {
        (TUPLE_PAT, TUPLE_EXPR) => (pattern.inside(), value.inside()),
        _ => (pattern.text(), value.text()),
    })
}

fn merge(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for block in program.nodes().filter(|node| node.is_block()) {
        let lets: Vec<_> = block.children().filter_map(|node| Some((node, sides(node)?))).collect();
        for run in (2..=4).flat_map(|length| lets.windows(length)) {
            let (patterns, values): (Vec<_>, Vec<_>) = run.iter().map(|(_, sides)| *sides).unzip();
            let patterns = patterns.join(",");
            let mut merged = vec![format!("let({patterns})=({});", values.join(","))];
            let each: Vec<_> = values.iter().flat_map(|values| values.split(',')).collect();
            if each.iter().all(|value| *value == each[0]) {
                merged.push(format!("let[{patterns}]=[{};{}];", each[0], each.len()));
            }
            let rest = Edit::default().replace_all(run[1..].iter().map(|(n, _)| n.span()), " ");
            edits.extend(merged.iter().map(|text| Edit::new(run[0].0.span(), text).and(&rest)));
        }
    }
}

/// Takes a tuple apart, for its variables to be inlined or deleted.
fn split(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for statement in program.all(LET_STMT) {
        let Some((names, values)) = statement.child(TUPLE_PAT).zip(statement.child(TUPLE_EXPR))
        else {
            continue;
        };
        let pairs = names.children().zip(values.children());
        let lets = pairs.map(|(name, value)| format!("let {}={};", name.text(), value.text()));
        edits.push(Edit::new(statement.span(), lets.collect::<String>()));
    }
}

fn inline_element(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for statement in program.all(LET_STMT) {
        let Some((names, values)) = statement.child(TUPLE_PAT).zip(statement.child(TUPLE_EXPR))
        else {
            continue;
        };
        edits.extend(names.children().zip(values.children()).filter_map(|(name, value)| {
            let edit = substitute(program, program.declared_by(name)?, value.text())?;
            Some(edit.replace_all([name, value].map(|gone| program.with_comma(gone.span())), " "))
        }));
    }
}
