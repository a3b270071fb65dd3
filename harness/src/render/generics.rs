//! Which angle brackets enclose types, told from the tokens around them.

use golf_judge::tokens::{Kind, Token};

/// A token, and whether it is one bracket of generics.
#[derive(Clone, Copy)]
pub struct Marked<'a> {
    pub token: Token<'a>,
    pub is_angle: bool,
}

/// A `<` that may yet find its `>`.
struct Opening {
    index: usize,
    /// How many other brackets are open around it.
    depth: usize,
    /// Whether it could be a comparison with a constant, as in `N<x`.
    follows_name: bool,
}

/// `tokens` with the brackets of generics marked, and cut out of such tokens as `>>=`.
pub fn mark_generics<'a>(tokens: &[Token<'a>]) -> Vec<Marked<'a>> {
    let mut marked: Vec<Marked> = Vec::new();
    let (mut open, mut depth) = (Vec::<Opening>::new(), 0_usize);
    let mut before = [None::<Token>; 2];
    for (index, &token) in tokens.iter().enumerate() {
        let mut rest = token;
        if token.is_code() {
            let after_value = before[1].is_some_and(|token| {
                matches!(token.kind, Kind::Name | Kind::Number | Kind::Text | Kind::Close)
            });
            depth = (depth + usize::from(token.kind == Kind::Open))
                .saturating_sub(usize::from(token.kind == Kind::Close));
            while open.pop_if(|opening| opening.depth > depth).is_some() {}
            if matches!(token.text, "<" | "<<") && may_open(before, token, !open.is_empty()) {
                let follows_name = after_value && before[0].is_none_or(|token| token.text != "fn");
                // In `Vec<<T as A>::B>`, both open.
                while !rest.text.is_empty() {
                    open.push(Opening { index: marked.len(), depth, follows_name });
                    marked.push(Marked { token: take_first(&mut rest), is_angle: false });
                }
            } else if token.text.starts_with('>') {
                let next = tokens[index + 1..].iter().find(|token| token.is_code());
                let is_compared =
                    next.is_some_and(|next| matches!(next.kind, Kind::Name | Kind::Number));
                while rest.text.starts_with('>')
                    && let Some(opening) = open.pop_if(|opening| opening.depth == depth)
                    && !(opening.follows_name && is_compared && rest.text == ">")
                {
                    marked[opening.index].is_angle = true;
                    marked.push(Marked { token: take_first(&mut rest), is_angle: true });
                }
            } else if ends_types(token, after_value) {
                while open.pop_if(|opening| opening.depth == depth).is_some() {}
            }
            before = [before[1], Some(token)];
        }
        marked.extend((!rest.text.is_empty()).then_some(Marked { token: rest, is_angle: false }));
    }
    marked
}

/// `before` is the two tokens before `angle`.
fn may_open(before: [Option<Token>; 2], angle: Token, is_within: bool) -> bool {
    let Some(last) = before[1] else { return true };
    match last.kind {
        Kind::Name if angle.text == "<<" => {
            last.text.starts_with(char::is_uppercase) && last.text.contains(char::is_lowercase)
        }
        Kind::Name => {
            let is_declared = before[0].is_some_and(|token| {
                matches!(token.text, "fn" | "struct" | "enum" | "type" | "trait")
            });
            is_declared || is_within || last.text.starts_with(char::is_uppercase)
        }
        Kind::Number | Kind::Text | Kind::Close => false,
        _ => !matches!(last.text, "?" | "self" | "true" | "false"),
    }
}

/// Whether no list of generics could hold `token`.
fn ends_types(token: Token, after_value: bool) -> bool {
    match token.kind {
        Kind::Keyword => {
            !["as", "const", "dyn", "fn", "for", "impl", "mut", "Self", "true", "false", "crate"]
                .contains(&token.text)
        }
        Kind::Punct if matches!(token.text, "&" | "&&" | "*" | "-" | "?" | "!") => after_value,
        Kind::Punct => !matches!(token.text, "," | "::" | ":" | "+" | "=" | "->"),
        _ => false,
    }
}

fn take_first<'a>(token: &mut Token<'a>) -> Token<'a> {
    let (first, rest) = token.text.split_at(1);
    let taken = Token { text: first, ..*token };
    *token = Token { text: rest, start: token.start + 1, ..*token };
    taken
}
