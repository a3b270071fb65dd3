//! Which layout a block has.

use std::borrow::Cow;

use super::paste::{Paste, Refusal};
use super::{headed, marked, paragraphs, picture, table};

const SEPARATOR: &str = "# separator:";

/// The line by which a file says what stands between the sides of its cases.
pub fn separator_line(separator: &str) -> String {
    format!("{SEPARATOR} {separator:?}\n")
}

pub fn read(text: &str) -> Paste {
    let (mut paste, lines) = (read_trimmed(text), Vec::from_iter(text.lines()));
    for case in &mut paste.cases {
        picture::restore_padding(&mut case.input, &lines[case.line - 1..]);
    }
    paste
}

/// Spaces at the end of a line mean nothing here.
fn read_trimmed(text: &str) -> Paste {
    let text = with_colons(text).map_or(Cow::Borrowed(text), Cow::Owned);
    let mut lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    if let Some(line) = lines.iter_mut().find(|line| line.starts_with(SEPARATOR)) {
        let named = std::mem::take(line)[SEPARATOR.len()..].trim();
        let separator = crate::value::lone_string(named).unwrap_or_else(|| named.into());
        return table::with_separator(&lines, &separator);
    }
    // Arrows, labels and headings say what they mean, so the other layouts yield to them.
    let marked = headed::read(&lines).unwrap_or_else(|| marked::read(&lines));
    if marked.is_whole() {
        return marked;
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

/// Where every line is such as `Input 3` or `Output 9`, the numbers do not count the cases.
fn with_colons(text: &str) -> Option<String> {
    let mut labels = ["Input ", "Output "].into_iter().cycle();
    let line = |line: &str| match line.trim() {
        "" => Some("\n".into()),
        line => {
            let label = labels.next()?;
            let side = line
                .strip_prefix(label)
                .filter(|it| it.starts_with(char::is_alphanumeric) && !it.contains(':'))?;
            Some(format!("{label}: {side}\n"))
        }
    };
    text.lines().map(line).collect()
}
