//! A syntax tree of byte ranges, built by rust-analyzer's parser.

use golf_judge::tokens::{Kind, Span, Token};
use ra_ap_parser::SyntaxKind::{self, *};
use ra_ap_parser::{Edition, LexedStr, StrStep, TopEntryPoint};

use super::format::FORMATTING_MACROS;

/// The parser and the walks over its tree recurse.
const DEEPEST_NESTING: usize = 200;

/// Items, statements or a function answer's closure: whatever could stand inside a block.
#[derive(Clone)]
pub struct Tree {
    pub source: String,
    /// In the order of a depth-first walk, so a node's descendants follow it.
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub kind: SyntaxKind,
    pub span: Span,
    pub parent: Option<usize>,
    /// The index after the last descendant.
    pub next: usize,
}

impl Tree {
    /// `tokens` are the code tokens of `source`. Gives `None` on a syntax error.
    pub fn parse(source: &str, tokens: &[Token]) -> Option<Self> {
        let plain = &disguise_macros(source, tokens)?;
        let lexed = LexedStr::new(Edition::Edition2024, plain);
        let output = TopEntryPoint::MacroStmts.parse(&lexed.to_input(Edition::Edition2024));
        let mut entries: Vec<Entry> = Vec::new();
        // A block's statement list is left out: its statements belong to the block itself.
        let mut open: Vec<Option<usize>> = Vec::new();
        let (mut offset, mut valid) = (0, lexed.errors().next().is_none());
        lexed.intersperse_trivia(&output, &mut |step| match step {
            StrStep::Enter { kind: STMT_LIST } => open.push(None),
            StrStep::Enter { kind } => {
                let parent = open.iter().rev().find_map(|index| *index);
                let start = plain[..offset].trim_end_matches(BLANK).len();
                open.push(Some(entries.len()));
                entries.push(Entry { kind, span: start..start, parent, next: 0 });
            }
            StrStep::Exit => {
                if let Some(index) = open.pop().flatten() {
                    entries[index].span.end = offset;
                    entries[index].next = entries.len();
                }
            }
            StrStep::Token { text, .. } => offset += text.len(),
            StrStep::Error { .. } => valid = false,
        });
        valid.then(|| Self { source: source.to_owned(), entries })
    }
}

/// A space to the parser, which still counts as part of the node after it.
const BLANK: &str = "\u{c}";

/// The parser does not look inside macros, so `print!(..)` is shown to it as a call, `print!{..}`
/// as a block and `vec![..]` as an array. No byte moves.
fn disguise_macros(source: &str, tokens: &[Token]) -> Option<String> {
    let mut plain = source.to_owned();
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open if depth == DEEPEST_NESTING => return None,
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.checked_sub(1)?,
            _ => {}
        }
        // An inner attribute is shown as an outer one, since a block cannot begin with it.
        if let [Token { text: "#", .. }, bang @ Token { text: "!", .. }, ..] = &tokens[index..] {
            plain.replace_range(bang.start..bang.end(), " ");
        }
        let [name, bang @ Token { text: "!", .. }, open, ..] = &tokens[index..] else { continue };
        if name.end() != bang.start || source[..name.start].ends_with("::") {
            continue;
        }
        if name.text == "vec" && open.text == "[" {
            plain.replace_range(name.start..bang.end(), &BLANK.repeat(4));
        } else if FORMATTING_MACROS.contains(&name.text) && open.text == "(" {
            plain.replace_range(bang.start..bang.end(), "_");
        } else if FORMATTING_MACROS.contains(&name.text) && open.text == "{" {
            plain.replace_range(name.start..bang.end(), &BLANK.repeat(name.text.len() + 1));
            commas(&tokens[index + 3..]).for_each(|at| plain.replace_range(at..=at, ";"));
        }
    }
    Some(plain)
}

/// Where the commas of a list are, given the tokens after its opening bracket.
fn commas(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let depths = tokens.iter().scan(0, |depth, token| {
        *depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        (*depth >= 0).then_some((*depth, token))
    });
    depths.filter(|(depth, token)| *depth == 0 && token.text == ",").map(|(_, comma)| comma.start)
}

#[cfg(test)]
mod tests {
    use golf_judge::tokens::code_tokens;

    use super::*;
    use crate::syntax::Node;

    fn parse(source: &str) -> Option<Tree> {
        Tree::parse(source, &code_tokens(source))
    }

    #[test]
    fn the_arguments_of_std_macros_are_expressions() {
        let tree = parse("|a|{print!{\"{}\",-a}print!(\"é{}\",vec![a+1;2].len())}").unwrap();
        let texts: Vec<_> = tree.root().subtree().map(Node::text).collect();
        for text in ["-a", "a+1", "vec![a+1;2]", "vec![a+1;2].len()", "print!"] {
            assert!(texts.contains(&text), "{text} is not in {texts:?}");
        }
    }

    #[test]
    fn bad_syntax_and_endless_nesting_are_refused() {
        for source in ["a+", "fn f({}", "}", "\"open", &"(".repeat(100_000)] {
            assert!(parse(source).is_none());
        }
    }
}
