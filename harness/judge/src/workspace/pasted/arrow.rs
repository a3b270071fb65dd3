//! The arrow between an input and its output.

use std::ops::Range;

use crate::value::masked;

const HEADS: [char; 10] = ['→', '⇒', '⟶', '⟹', '↦', '⟼', '⇨', '➔', '➜', '➞'];
const SHAFTS: [char; 5] = ['-', '=', '–', '—', '−'];

/// What stands before and after the first arrow outside quotes and brackets.
pub fn split(line: &str) -> Option<(&str, &str)> {
    let outside = outside(line);
    // In `:( -> :)` the brackets only seem to be a pair.
    let lone = || match &all(line).collect::<Vec<_>>()[..] {
        [arrow] if !is_one_group(line) => Some(arrow.clone()),
        _ => None,
    };
    let arrow = outside.first().cloned().or_else(lone)?;
    Some((&line[..arrow.start], &line[arrow.end..]))
}

/// The arrows outside quotes and brackets.
pub fn outside(line: &str) -> Vec<Range<usize>> {
    all(&masked(line)).collect()
}

/// The text after the arrow that `text` starts with.
pub fn strip(text: &str) -> Option<&str> {
    let after_shaft = text.trim_start_matches(SHAFTS);
    let long = after_shaft.strip_prefix('>').filter(|_| after_shaft.len() < text.len());
    long.or_else(|| text.strip_prefix(HEADS))
}

fn all(line: &str) -> impl Iterator<Item = Range<usize>> {
    line.match_indices(|c| c == '>' || HEADS.contains(&c)).filter_map(|(at, head)| {
        if head != ">" {
            return Some(at..at + head.len());
        }
        let shaft = line[..at].chars().next_back().filter(|c| SHAFTS.contains(c))?;
        let before = line[..at].trim_end_matches(shaft);
        // Ruby's `#=>`.
        let start = before.strip_suffix(" #").filter(|_| shaft == '=').unwrap_or(before).len();
        Some(start..at + 1)
    })
}

/// Whether the arrow may really be inside something: a string, or a list that holds more.
fn is_one_group(line: &str) -> bool {
    line.contains(['"', '\'', '“']) || line.contains(char::is_alphanumeric)
}
