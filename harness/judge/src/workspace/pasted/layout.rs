//! Which layout a block has.

use super::paste::{Paste, Refusal};
use super::relabel::relabelled;
use super::{doubts, headed, marked, paragraphs, picture, table};

const SEPARATOR: &str = "# separator:";

/// The line by which a file says what stands between the sides of its cases.
pub fn separator_line(separator: &str) -> String {
    format!("{SEPARATOR} {separator:?}")
}

pub fn read(text: &str) -> Paste {
    let mut lines = Vec::from_iter(text.lines());
    let is_unsure = lines.iter_mut().find(|it| it.trim_end() == doubts::UNSURE).map(std::mem::take);
    let mut paste = read_trimmed(&lines);
    for case in &mut paste.cases {
        picture::restore_padding(&mut case.input, &lines[case.line - 1..]);
    }
    if is_unsure.is_some() && paste.is_whole() {
        paste.refusals = doubts::about(&paste);
    }
    paste
}

/// Spaces at the end of a line mean nothing here.
fn read_trimmed(lines: &[&str]) -> Paste {
    let mut lines = Vec::from_iter(lines.iter().map(|line| line.trim_end()));
    if let Some(line) = lines.iter_mut().find(|line| line.starts_with(SEPARATOR)) {
        let named = std::mem::take(line)[SEPARATOR.len()..].trim();
        let separator = crate::value::lone_string(named).unwrap_or_else(|| named.into());
        return table::with_separator(&lines, &separator);
    }
    // Arrows, labels and headings say what they mean, so the other layouts yield to them.
    let read_marked = |lines: &[&str]| headed::read(lines).unwrap_or_else(|| marked::read(lines));
    let marked = read_marked(&lines);
    let is_comment =
        |line: &&str| line.trim_start_matches('#').is_empty() || line.starts_with("# ");
    if marked.is_whole() || lines.iter().all(is_comment) {
        return marked;
    }
    let relabelled =
        relabelled(&lines).map(|it| read_marked(&Vec::from_iter(it.iter().map(String::as_str))));
    if let Some(paste) = relabelled.filter(Paste::is_whole) {
        return paste;
    }
    let others = table::read(&lines).into_iter().chain(paragraphs::read(&lines));
    let (whole, mut partial): (Vec<_>, Vec<_>) = others.partition(Paste::is_whole);
    let mut whole = whole.into_iter();
    let Some(first) = whole.next() else {
        partial.retain(|it| {
            !marked.has_cases || it.cases.len() > (2 * marked.cases.len()).max(it.refusals.len())
        });
        partial.push(marked);
        return partial
            .into_iter()
            .max_by_key(|it| (it.has_cases, it.cases.len()))
            .unwrap_or_default();
    };
    match whole.find(|other| other.cases != first.cases) {
        None => first,
        Some(other) => {
            let reason = format!(
                "it could also be {}; write `->` between the sides of each case",
                other.layout
            );
            Paste { refusals: vec![Refusal { line: first.cases[0].line, reason }], ..first }
        }
    }
}
