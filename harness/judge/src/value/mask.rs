//! Hiding what stands in quotes or brackets, so that only the marks between values show.

use std::ops::Range;

use super::parse::quoted;

/// `line` with a `_` for each byte in quotes or brackets. One that is never closed is only a
/// character.
pub fn masked(line: &str) -> String {
    let (mut enclosed, mut open) = (Vec::<Range<usize>>::new(), Vec::new());
    let (mut unclosed_quotes, mut string_end) = (Vec::new(), 0);
    for (at, c) in line.char_indices() {
        match c {
            _ if at < string_end => {}
            '(' | '[' | '{' => open.push((at, enclosed.len())),
            ')' | ']' | '}' if let Some((start, earlier)) = open.pop() => {
                enclosed.truncate(earlier);
                enclosed.push(start..at + 1);
            }
            // The apostrophe of `it's` opens nothing.
            _ if line[..at].ends_with(char::is_alphanumeric) || unclosed_quotes.contains(&c) => {}
            _ => match quoted(&line[at..]) {
                Some(Ok((_, rest))) => {
                    string_end = line.len() - rest.len();
                    enclosed.push(at..string_end);
                }
                Some(Err(_)) => unclosed_quotes.push(c),
                None => {}
            },
        }
    }
    let mut masked = line.to_owned();
    enclosed
        .into_iter()
        .for_each(|range| masked.replace_range(range.clone(), &"_".repeat(range.len())));
    masked
}
