//! Tokens joined with the fewest spaces that keep them apart.

use golf_judge::tokens::{Kind, Span, Token, code_tokens, tokens};

/// `source` without its comments, its shebang and every space that the compiler does not need.
pub fn minify(source: &str) -> String {
    let source = &source[ra_ap_rustc_lexer::strip_shebang(source).unwrap_or(0)..];
    let tokens = code_tokens(source);
    let quoted = quoted(&tokens);
    let mut joined = String::with_capacity(source.len());
    let mut previous: Option<Token> = None;
    for token in tokens {
        let is_quoted = || quoted.iter().any(|span| span.contains(&token.start));
        if previous.is_some_and(|left| {
            left.end() < token.start && (is_quoted() || needs_space(left, token))
        }) {
            joined.push(' ');
        }
        joined.push_str(token.text);
        previous = Some(token);
    }
    joined
}

/// The macro arguments that may reach `stringify!`, which shows their names and their spacing.
pub fn quoted(tokens: &[Token]) -> Vec<Span> {
    if tokens.iter().all(|token| token.text != "stringify") {
        return Vec::new();
    }
    let is_own = |name| tokens.windows(3).any(|w| w[0].text == "macro_rules" && w[2].text == name);
    let arguments = |call: &[Token]| {
        let mut depth = 0;
        let close = call[2..].iter().find(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        Some(call[2].end()..close?.start)
    };
    let calls = (0..tokens.len()).map(|at| &tokens[at..]).filter(|rest| match rest {
        [name, Token { text: "!", .. }, Token { kind: Kind::Open, .. }, ..] => {
            name.text == "stringify" || is_own(name.text)
        }
        _ => false,
    });
    calls.filter_map(arguments).collect()
}

fn needs_space(left: Token, right: Token) -> bool {
    match (left.kind, right.kind) {
        (Kind::Open | Kind::Close, _) | (_, Kind::Open | Kind::Close) => false,
        // A word before a quote or a hash is a reserved prefix.
        (Kind::Keyword | Kind::Name | Kind::Lifetime, _)
            if right.text.starts_with(['"', '\'', '#']) =>
        {
            true
        }
        // `1.` alone is a float, but not with a name after it, and one always follows.
        (Kind::Number, _) if right.text == "." => left.text.ends_with('.'),
        // The parser splits these again where they close generics.
        _ if matches!((left.text, right.text), (">" | ">>", "=" | ">")) => false,
        _ => tokens(&[left.text, right.text].concat())[0].text != left.text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_and_comments_go() {
        assert_eq!(minify("let v: Vec<u8> = f( 1 .max(2) ); // c\n"), "let v:Vec<u8>=f(1.max(2));");
        assert_eq!(minify("a - -b + \" x \""), "a--b+\" x \"");
    }

    #[test]
    fn a_shebang_goes_and_what_stringify_shows_stays() {
        assert_eq!(
            minify("#!/usr/bin/env run\nf( stringify!(a + b) , c )"),
            "f(stringify!(a + b),c)"
        );
        assert_eq!(minify("#![allow(x)] f ( )"), "#![allow(x)]f()");
    }

    #[test]
    fn spaces_that_matter_stay() {
        for source in
            ["a< -b", "a& &b", "a/ *b", "d@1.. =a", "0 as _", "in \"a\"", "break 'a", "1. ..2."]
        {
            assert_eq!(minify(source), source);
        }
        assert_eq!(minify("a/**/b"), "a b");
    }
}
