//! A syntax tree of byte ranges, built by rust-analyzer's parser.

use std::ops::Range;

use ra_ap_parser::SyntaxKind::{self, *};
use ra_ap_parser::{Edition, LexedStr, StrStep, TopEntryPoint};

use super::format::FORMATTING_MACROS;
use crate::syntax::{Kind, Token};

pub type Span = Range<usize>;

/// The parser and the walks over its tree recurse.
const DEEPEST_NESTING: usize = 200;

/// Items, statements or a function answer's closure: whatever could stand inside a block.
#[derive(Clone)]
pub struct Tree {
    pub source: String,
    /// In the order of a depth-first walk, so a node's descendants follow it.
    entries: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    kind: SyntaxKind,
    span: Span,
    parent: Option<usize>,
    /// The index after the last descendant.
    next: usize,
}

impl Tree {
    /// `tokens` are the code tokens of `source`. Gives `None` on a syntax error.
    pub fn parse(source: &str, tokens: &[Token]) -> Option<Self> {
        let plain = disguise_macros(source, tokens)?;
        let lexed = LexedStr::new(Edition::Edition2024, &plain);
        let output = TopEntryPoint::MacroStmts.parse(&lexed.to_input(Edition::Edition2024));
        let mut entries: Vec<Entry> = Vec::new();
        // A block's statement list is left out: its statements belong to the block itself.
        let mut open: Vec<Option<usize>> = Vec::new();
        let (mut offset, mut valid) = (0, lexed.errors().next().is_none());
        lexed.intersperse_trivia(&output, &mut |step| match step {
            StrStep::Enter { kind: STMT_LIST } => open.push(None),
            StrStep::Enter { kind } => {
                let parent = open.iter().rev().find_map(|index| *index);
                let is_vec = plain[..offset].ends_with(BLANKED_VEC);
                let start = if is_vec { offset - BLANKED_VEC.len() } else { offset };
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

    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }
}

const BLANKED_VEC: &str = "\t\t\t\t";

/// The parser does not look inside macros, so `print!(..)` is shown to it as a call and `vec![..]`
/// as an array. No byte moves.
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
        let [name, bang @ Token { text: "!", .. }, open, ..] = &tokens[index..] else { continue };
        if name.end() != bang.start || source[..name.start].ends_with("::") {
            continue;
        }
        if name.text == "vec" && open.text == "[" {
            plain.replace_range(name.start..bang.end(), BLANKED_VEC);
        } else if FORMATTING_MACROS.contains(&name.text) && open.text == "(" {
            plain.replace_range(bang.start..bang.end(), "_");
        }
    }
    Some(plain)
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    pub index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index]
    }

    pub fn kind(self) -> SyntaxKind {
        self.entry().kind
    }

    pub fn span(self) -> Span {
        self.entry().span.clone()
    }

    pub fn start(self) -> usize {
        self.entry().span.start
    }

    pub fn end(self) -> usize {
        self.entry().span.end
    }

    pub fn text(self) -> &'a str {
        &self.tree.source[self.span()]
    }

    /// The source after this node.
    pub fn after(self) -> &'a str {
        &self.tree.source[self.end()..]
    }

    pub fn covers(self, span: &Span) -> bool {
        self.start() <= span.start && span.end <= self.end()
    }

    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| self.tree.node(index))
    }

    pub fn is_in(self, kind: SyntaxKind) -> bool {
        self.parent().is_some_and(|parent| parent.kind() == kind)
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// This node and all below it.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().next).map(move |index| self.tree.node(index))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.entry().next).then(|| self.tree.node(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.entry().next))
    }

    pub fn child(self, kind: SyntaxKind) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// The children that are expressions.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_expression())
    }

    pub fn pattern(self) -> Option<Self> {
        self.children().find(|child| child.is_pattern())
    }

    pub fn annotation(self) -> Option<Self> {
        self.children().find(|child| child.is_type())
    }

    /// A call's arguments, or a function's or closure's parameters.
    pub fn list(self) -> Vec<Self> {
        let list = self.child(ARG_LIST).or_else(|| self.child(PARAM_LIST));
        list.into_iter().flat_map(Self::children).collect()
    }

    /// The operands and the operator of a binary expression.
    pub fn binary(self) -> Option<(Self, &'a str, Self)> {
        let mut operands = self.operands().filter(|_| self.kind() == BIN_EXPR);
        let (left, right) = (operands.next()?, operands.next()?);
        Some((left, self.tree.source[left.end()..right.start()].trim(), right))
    }

    /// The expression inside any parentheses.
    pub fn bare(self) -> Self {
        match self.operands().next() {
            Some(inner) if self.kind() == PAREN_EXPR => inner.bare(),
            _ => self,
        }
    }

    /// The text, safe to put anywhere. Tidying removes the parentheses where they are not needed.
    pub fn grouped(self) -> String {
        format!("({})", self.text())
    }

    /// What stands between the outer brackets.
    pub fn inside(self) -> &'a str {
        let text = self.text();
        text.find(['(', '[', '{']).map_or(text, |open| &text[open + 1..text.len() - 1])
    }

    pub fn is_block(self) -> bool {
        matches!(self.kind(), BLOCK_EXPR | MACRO_STMTS)
    }

    /// Whether the grammar wants a block here: a function's or loop's body, or a branch.
    pub fn is_body(self) -> bool {
        self.parent().is_some_and(|parent| match parent.kind() {
            FN | LOOP_EXPR | LET_ELSE => self.kind() == BLOCK_EXPR,
            IF_EXPR | WHILE_EXPR | FOR_EXPR => parent.operands().skip(1).any(|body| body == self),
            _ => false,
        })
    }

    /// Whether this stands directly in a block: a statement, an item or the final expression.
    pub fn is_statement(self) -> bool {
        self.parent().is_some_and(Self::is_block) && self.kind() != LABEL
    }

    #[rustfmt::skip]
    pub fn is_expression(self) -> bool {
        matches!(
            self.kind(),
            ARRAY_EXPR | BIN_EXPR | BLOCK_EXPR | BREAK_EXPR | CALL_EXPR | CAST_EXPR | CLOSURE_EXPR
                | CONTINUE_EXPR | FIELD_EXPR | FOR_EXPR | IF_EXPR | INDEX_EXPR | LET_EXPR | LITERAL
                | LOOP_EXPR | MACRO_EXPR | MATCH_EXPR | METHOD_CALL_EXPR | PAREN_EXPR | PATH_EXPR
                | PREFIX_EXPR | RANGE_EXPR | RECORD_EXPR | REF_EXPR | RETURN_EXPR | TRY_EXPR
                | TUPLE_EXPR | UNDERSCORE_EXPR | WHILE_EXPR
        ) && !self.is_in(LITERAL_PAT) && !self.text().ends_with('!')
    }

    #[rustfmt::skip]
    pub fn is_pattern(self) -> bool {
        matches!(
            self.kind(),
            IDENT_PAT | LITERAL_PAT | MACRO_PAT | OR_PAT | PAREN_PAT | PATH_PAT | RANGE_PAT
                | RECORD_PAT | REF_PAT | SLICE_PAT | TUPLE_PAT | TUPLE_STRUCT_PAT | WILDCARD_PAT
        )
    }

    #[rustfmt::skip]
    pub fn is_type(self) -> bool {
        matches!(
            self.kind(),
            ARRAY_TYPE | DYN_TRAIT_TYPE | FN_PTR_TYPE | IMPL_TRAIT_TYPE | INFER_TYPE | NEVER_TYPE
                | PAREN_TYPE | PATH_TYPE | PTR_TYPE | REF_TYPE | SLICE_TYPE | TUPLE_TYPE
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::code_tokens;

    fn parse(source: &str) -> Option<Tree> {
        Tree::parse(source, &code_tokens(source))
    }

    #[test]
    fn the_arguments_of_std_macros_are_expressions() {
        let tree = parse("|a|print!(\"é{}\",vec![a+1;2].len())").unwrap();
        let texts: Vec<_> = tree.root().subtree().map(Node::text).collect();
        for text in ["a+1", "vec![a+1;2]", "vec![a+1;2].len()", "print!"] {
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
