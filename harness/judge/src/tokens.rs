//! rustc's own lexer, with the operators that it leaves in pieces put back together.

use std::ops::Range;

use ra_ap_rustc_lexer::{self as lexer, LiteralKind, TokenKind};

pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Space,
    Comment,
    Keyword,
    Name,
    Lifetime,
    Number,
    /// A string, character or byte literal.
    Text,
    Open,
    Close,
    Punct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The byte offset in the source.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_code(&self) -> bool {
        !matches!(self.kind, Kind::Space | Kind::Comment)
    }
}

#[rustfmt::skip]
const KEYWORDS: [&str; 38] = [
    "as", "async", "await", "break", "const", "continue", "crate", "dyn", "else", "enum",
    "extern", "false", "fn", "for", "if", "impl", "in", "let", "loop", "match",
    "mod", "move", "mut", "pub", "ref", "return", "self", "Self", "static", "struct",
    "super", "trait", "true", "type", "unsafe", "use", "where", "while",
];

/// Every prefix of one of these is an operator too, so they can be fused a character at a time.
const OPERATORS: [&str; 25] = [
    "::", "->", "=>", "<-", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "..", "+=", "-=", "*=",
    "/=", "%=", "^=", "&=", "|=", "<<=", ">>=", "..=", "...",
];

/// Every token of `source`, spaces and comments included: their texts add up to `source`.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut cursor = lexer::Cursor::new(source, lexer::FrontmatterAllowed::No);
    let mut start = 0;
    while start < source.len() {
        let piece = cursor.advance_token();
        let end = start + piece.len as usize;
        let text = &source[start..end];
        match tokens.last_mut() {
            Some(last)
                if last.kind == Kind::Punct && OPERATORS.contains(&&source[last.start..end]) =>
            {
                last.text = &source[last.start..end];
            }
            _ => tokens.push(Token { kind: kind(piece.kind, text), text, start }),
        }
        start = end;
    }
    tokens
}

/// The tokens that the compiler reads: no spaces and no comments.
pub fn code_tokens(source: &str) -> Vec<Token<'_>> {
    tokens(source).into_iter().filter(Token::is_code).collect()
}

fn kind(kind: TokenKind, text: &str) -> Kind {
    use TokenKind::*;
    match kind {
        Whitespace => Kind::Space,
        LineComment { .. } | BlockComment { .. } => Kind::Comment,
        Ident if KEYWORDS.contains(&text) => Kind::Keyword,
        Ident | RawIdent | InvalidIdent | UnknownPrefix => Kind::Name,
        Lifetime { .. } | RawLifetime | UnknownPrefixLifetime => Kind::Lifetime,
        Literal { kind: LiteralKind::Int { .. } | LiteralKind::Float { .. }, .. } => Kind::Number,
        Literal { .. } => Kind::Text,
        OpenParen | OpenBrace | OpenBracket => Kind::Open,
        CloseParen | CloseBrace | CloseBracket => Kind::Close,
        _ => Kind::Punct,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_are_whole_and_strings_are_opaque() {
        let texts: Vec<_> = code_tokens("a>>=1..=b/*c*/!=\"x y\"").iter().map(|t| t.text).collect();
        assert_eq!(texts, ["a", ">>=", "1", "..=", "b", "!=", "\"x y\""]);
    }

    #[test]
    fn tokens_add_up_to_the_source() {
        for source in ["fn main(){}\n", "\"open", "é\0 /* open", "r#\"a\"# 'a 'b' 1.e", ""] {
            assert_eq!(tokens(source).iter().map(|t| t.text).collect::<String>(), source);
        }
    }
}
