//! String and character literals, and the text that they stand for.

use golf_judge::tokens::code_tokens;

use super::edit::Edit;
use super::minify;

/// The text of a string or character literal that is neither raw nor of bytes.
pub fn decode(literal: &str) -> Option<String> {
    let quote = literal.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let mut rest = literal[1..].strip_suffix(quote)?;
    let mut text = String::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        text.push_str(before);
        let (code, after) = escape.split_at_checked(1)?;
        let numbered = |digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
        let (character, after) = match code {
            "n" => (Some('\n'), after),
            "t" => (Some('\t'), after),
            "r" => (Some('\r'), after),
            "0" => (Some('\0'), after),
            "x" => (Some(numbered(after.get(..2)?)?), &after[2..]),
            "u" => {
                let (digits, after) = after.strip_prefix('{')?.split_once('}')?;
                (Some(numbered(digits)?), after)
            }
            "\n" => (None, after.trim_start_matches([' ', '\t', '\n', '\r'])),
            _ => (code.chars().next(), after),
        };
        text.extend(character);
        rest = after;
    }
    Some(text + rest)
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
        assert_eq!(decode(r"'\''").unwrap(), "'");
        assert_eq!([decode("b\"a\""), decode("r\"a\""), decode("\"\\é\"")], [None, None, None]);
    }
}
