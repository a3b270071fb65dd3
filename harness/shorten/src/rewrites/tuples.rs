//! Several variables in one `let`. Neighbours share a tuple in the end, without any rewrite.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 merge: "let x=1;let y=1;x+y" => "let[x,y]=[1;2];x+y";
    0.7 gather: "let x=1;f(a);let y=2;x+y" => "let x=1;let y=2;f(a);x+y";
};

fn merge(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for block in program.nodes().filter(|node| node.is_block()) {
        let lets: Vec<_> = block.children().filter_map(|it| Some((it, it.plain_let()?))).collect();
        for run in (2..=4).flat_map(|length| lets.windows(length)) {
            let (first, (_, value)) = run[0];
            if run.iter().all(|(_, (_, other))| other.text() == value.text()) {
                let patterns: Vec<_> = run.iter().map(|(_, (pattern, _))| pattern.text()).collect();
                let text = format!("let[{}]=[{};{}];", patterns.join(","), value.text(), run.len());
                let rest = run[1..].iter().map(|(statement, _)| statement.span());
                edits.push(Edit::new(first.span(), text).replace_all(rest, " "));
            }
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
