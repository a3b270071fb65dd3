//! String and character literals, and the text that they stand for.

use golf_judge::tokens::code_tokens;
use rustc_literal_escaper::{EscapeError, unescape_str};

use super::edit::Edit;
use super::minify;

/// The text of a string or character literal that is neither raw nor of bytes.
pub fn decode(literal: &str) -> Option<String> {
    let quote = literal.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let (mut text, mut is_valid) = (String::new(), true);
    unescape_str(literal[1..].strip_suffix(quote)?, |_, character| match character {
        Ok(character) => text.push(character),
        // Only the character literal `'"'` holds this unescaped.
        Err(EscapeError::EscapeOnlyChar) => text.push('"'),
        Err(error) => is_valid &= !error.is_fatal(),
    });
    is_valid.then_some(text)
}

/// The shortest ordinary string literal for a text.
pub fn encode(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\r", "\\r"), ("\0", "\\0")];
    let escaped = escapes.iter().fold(text.to_owned(), |text, (raw, to)| text.replace(raw, to));
    format!("\"{escaped}\"")
}

/// Minifies a source, and the code that its string literals hold.
pub fn minify_strings_too(source: &str) -> String {
    let source = minify(source);
    let strings = code_tokens(&source).into_iter().filter(|token| token.text.starts_with('"'));
    let edit = strings.fold(Edit::default(), |edit, token| match decode(token.text) {
        Some(code) if code.contains(['{', '}']) => edit.replace_all(
            Some(token.start..token.end()),
            &format!("{:?}", minify_strings_too(&code)),
        ),
        _ => edit,
    });
    edit.splice(&source)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_read_as_rustc_reads_them_and_few_are_written() {
        let text = decode("\"a\\n\\x41\\u{e9}\\\\n\\\"\\\n   b\\0\"").unwrap();
        assert_eq!(text, "a\nAé\\n\"b\0");
        assert_eq!(encode(&text), "\"a\nAé\\\\n\\\"b\\0\"");
        assert_eq!([decode(r"'\''").unwrap(), decode("'\"'").unwrap()], ["'", "\""]);
        assert_eq!([decode("b\"a\""), decode("r\"a\""), decode("\"\\é\"")], [None, None, None]);
    }
}
