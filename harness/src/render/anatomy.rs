//! `golf show`: a source spread out, and where its bytes go.

use std::collections::BTreeMap;

use golf_judge::terminal::{Align, Cell, DIM, GOOD, Table, paint};
use golf_judge::tokens::{Kind, tokens};
use golf_judge::visible::visible;

use super::spread::spread;

const BAR: usize = 40;
/// Indenting stops here, so that a wall of brackets stays a small report.
const DEEPEST: usize = 20;

pub fn anatomy(source: &str) -> String {
    let mut text = paint(DIM, "  bytes") + "\n";
    for line in spread(source) {
        let (bytes, indent) =
            (paint(DIM, format!("{:>7} │", line.bytes)), "    ".repeat(line.depth.min(DEEPEST)));
        text += &format!("{bytes} {indent}{}\n", code(&line.text));
    }
    let mut spent = BTreeMap::<&str, usize>::new();
    for token in tokens(source) {
        *spent.entry(category(token.kind, token.text)).or_default() += token.text.len();
    }
    let mut spent = Vec::from_iter(spent);
    spent.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
    let mut table =
        Table::new([("bytes", Align::Right), ("spent on", Align::Left), ("", Align::Left)]);
    for (category, bytes) in spent {
        let bar = "█".repeat((bytes * BAR).div_ceil(source.len()));
        table.add([Cell::new(bytes), Cell::new(category), Cell::new(bar).styled(GOOD)]);
    }
    table.add([Cell::new(source.len()), Cell::new("in all")]);
    format!("{text}\n{}", table.render())
}

/// Source on one line. A real newline gets a mark of its own, as `\n` costs a byte more.
pub(super) fn code(text: &str) -> String {
    visible(text.replace('\n', "↵"))
}

fn category(kind: Kind, text: &str) -> &'static str {
    match kind {
        Kind::Name if text.len() == 1 => "one-letter names",
        Kind::Name | Kind::Lifetime => "longer names",
        Kind::Keyword => "keywords",
        Kind::Number => "numbers",
        Kind::Text => "strings",
        Kind::Open | Kind::Close => "brackets",
        Kind::Punct => "operators and punctuation",
        Kind::Space => "spaces",
        Kind::Comment => "comments",
    }
}
