//! Tokens joined with the fewest spaces that keep them apart.

use super::tokens::{Kind, Token, code_tokens, tokens};

/// `source` without its comments and without every space that the compiler does not need.
pub fn minify(source: &str) -> String {
    let mut joined = String::with_capacity(source.len());
    let mut previous: Option<Token> = None;
    for token in code_tokens(source) {
        if previous.is_some_and(|left| left.end() < token.start && needs_space(left, token)) {
            joined.push(' ');
        }
        joined.push_str(token.text);
        previous = Some(token);
    }
    joined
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
    fn spaces_that_matter_stay() {
        for source in
            ["a< -b", "a& &b", "a/ *b", "d@1.. =a", "0 as _", "in \"a\"", "break 'a", "1. ..2."]
        {
            assert_eq!(minify(source), source);
        }
        assert_eq!(minify("a/**/b"), "a b");
    }
}
