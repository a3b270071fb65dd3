//! Several variables in one `let`.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::Rewrite;
use super::variables::substitute;
use crate::shorten::edit::Edit;
use crate::shorten::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = &[
    Rewrite {
        chance: 0.6,
        propose: merge,
        example: ["let a=1;let(b,c)=(2,3);", "let(a,b,c)=(1,2,3);"],
    },
    Rewrite { chance: 0.7, propose: split, example: ["let(a,b)=(1,2);", "let a=1;let b=2;"] },
    Rewrite {
        chance: 0.5,
        propose: inline_element,
        example: ["let(a,b,c)=(1,2,3);b", "let(a,c)=(1,3);2"],
    },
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
