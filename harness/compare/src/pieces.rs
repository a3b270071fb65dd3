//! Cutting an output into the pieces that are compared.

/// As in C, Go and the sites' judges. Rust's `is_ascii_whitespace` leaves out the vertical tab.
pub fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_space(byte)).map_or(0, |last| last + 1)]
}

pub fn without_final_newline(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\n").unwrap_or(text)
}

/// Lines with all their bytes, the newline included.
pub fn whole_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// Lines without the whitespace at their ends, and without the blank ones at the very end.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    whole_lines(trim_end(text)).map(trim_end)
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(is_space).filter(|token| !token.is_empty())
}

/// Words and the whitespace between them, in turn.
pub fn words_and_gaps(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|a, b| is_space(a) == is_space(b))
}

/// The [`lines`] of `text` as one text, in which a blank line is exactly two newlines.
pub fn trimmed(text: &[u8]) -> Vec<u8> {
    let mut joined = Vec::with_capacity(text.len() + 1);
    for line in lines(text) {
        joined.extend(line);
        joined.push(b'\n');
    }
    joined.pop();
    joined
}

/// What lies between the `separator`s of `text`. An empty text has no pieces.
pub fn between<'a>(text: &'a [u8], separator: &'a str) -> impl Iterator<Item = &'a [u8]> + Clone {
    let mut rest = Some(text).filter(|text| !text.is_empty());
    std::iter::from_fn(move || {
        let text = rest?;
        let end = memchr::memmem::find(text, separator.as_bytes());
        rest = end.map(|end| &text[end + separator.len()..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The blocks between the blank lines of a [`trimmed`] text.
pub fn blocks(trimmed: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    between(trimmed, "\n\n")
}
