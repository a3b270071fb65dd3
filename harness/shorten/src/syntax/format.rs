//! Format strings: where they are, and the variables that they name.

use golf_judge::tokens::{Kind, Span, Token};

#[rustfmt::skip]
pub const FORMATTING_MACROS: [&str; 16] = [
    "print", "println", "eprint", "eprintln", "format", "format_args", "write", "writeln", "panic",
    "unreachable", "todo", "assert", "assert_eq", "assert_ne", "debug_assert", "debug_assert_eq",
];

/// What stands between each pair of braces in a string literal, as offsets in the literal.
pub fn placeholders(literal: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut offset = 0;
    while let Some(open) = literal[offset..].find('{').map(|at| offset + at) {
        if literal[open..].starts_with("{{") {
            offset = open + 2;
            continue;
        }
        let Some(close) = literal[open..].find('}').map(|at| open + at) else { break };
        if literal.starts_with('r') || !literal[..open].ends_with("\\u") {
            found.push(open + 1..close);
        }
        offset = close + 1;
    }
    found
}

/// Every variable named inside a format string, as in `{value:0width$}`, in source order.
pub fn captures(tokens: &[Token]) -> Vec<Span> {
    let mut found = Vec::new();
    for string in format_strings(tokens) {
        for Span { start, end } in placeholders(string.text) {
            let text = &string.text[start..end];
            let dollars = text.match_indices('$').map(|(at, _)| at);
            for stop in [text.find(':').unwrap_or(text.len())].into_iter().chain(dollars) {
                let word = text[..stop].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
                let name = word.unwrap_or_default().trim_start_matches(char::is_numeric);
                let end = string.start + start + stop;
                found.extend((!name.is_empty()).then(|| end - name.len()..end));
            }
        }
    }
    found
}

/// The first argument of each formatting macro that is a whole string literal.
fn format_strings<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut found = Vec::new();
    let mut awaiting_string = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token.kind, &tokens[..index]) {
            (Kind::Open, [.., name, Token { text: "!", .. }]) => {
                awaiting_string.push(FORMATTING_MACROS.contains(&name.text));
            }
            (Kind::Open, _) => awaiting_string.push(false),
            (Kind::Close, _) => drop(awaiting_string.pop()),
            (Kind::Text, [.., before]) if before.kind == Kind::Open || before.text == "," => {
                if let Some(awaiting @ true) = awaiting_string.last_mut() {
                    *awaiting = false;
                    found.push(*token);
                }
            }
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use golf_judge::tokens::code_tokens;

    use super::*;

    #[test]
    fn values_widths_and_precisions_are_captures() {
        let source = r#"f("{no}");print!("{{no}}{one:0two$.three$x}{0}{:?}\u{a}{four}","{no}")"#;
        let names: Vec<_> =
            captures(&code_tokens(source)).into_iter().map(|s| &source[s]).collect();
        assert_eq!(names, ["one", "two", "three", "four"]);
    }
}
