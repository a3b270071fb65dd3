//! The formatting macros.

use std::collections::BTreeMap;

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::formats::Format;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.95 join: r#"print!("{}",a);print!("b")"# => r#"print!("{}b",a);"#;
    0.8 unwrite: r#"let mut w=io::stdout();write!(w,"{}",a).unwrap()"#
        => r#"let w=io::stdout();print!("{}",a)"#;
};

/// Prints that follow each other: each run, and each pair.
fn join(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for block in program.nodes().filter(|node| node.is_block()) {
        let prints: Vec<_> = block.children().map(|it| (it, Format::printed_by(it))).collect();
        let runs = prints.chunk_by(|(_, one), (_, other)| one.is_some() && other.is_some());
        for run in runs.filter(|run| run.len() > 1).flat_map(|run| run.windows(2).chain([run])) {
            let pieces = run.iter().flat_map(|(_, format)| format).flat_map(|it| it.pieces.clone());
            let span = run[0].0.start()..run[run.len() - 1].0.end();
            edits.push(Edit::new(span, Format::print(pieces.collect()).open() + ";"));
        }
    }
}

/// Prints what is written to one place. All its writes change together, to keep their order.
fn unwrite(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let mut by_place: BTreeMap<String, Edit> = BTreeMap::new();
    for call in program.all(CALL_EXPR) {
        let Some(Format { head, pieces }) = Format::of(call) else { continue };
        let opens_result = |up: &Node| {
            matches!(up.kind(), TRY_EXPR | METHOD_CALL_EXPR) && up.start() == call.start()
        };
        if head.starts_with("write") {
            let whole = call.parent().filter(opens_result).unwrap_or(call);
            let edit = by_place.entry(head).or_default();
            *edit = Edit::swap(whole, Format::print(pieces).open()).and(edit);
        }
    }
    edits.extend(by_place.into_values());
}
