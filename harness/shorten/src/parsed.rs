//! A minified source with its tokens, tree and names: what a rewrite looks at.

use std::sync::Arc;

use golf_judge::signature::Signature;
use golf_judge::tokens::{Kind, Span, Token, code_tokens};
use golf_judge::workspace::Source;
use ra_ap_parser::SyntaxKind;

use super::names::{Binding, Names};
use crate::syntax::{Node, Tree, minify};

#[derive(Clone)]
pub struct ParsedSource {
    tree: Tree,
    tokens: Vec<(Kind, Span)>,
    pub names: Names,
    /// The type of a function answer that may choose its own.
    pub signature: Option<Arc<Signature>>,
}

impl ParsedSource {
    /// Gives `None` on a syntax error.
    pub fn parse(source: &str) -> Option<Self> {
        let source = minify(source);
        let tokens = code_tokens(&source);
        let tree = Tree::parse(&source, &tokens)?;
        let names = Names::resolve(&tree, &tokens);
        let tokens = tokens.iter().map(|token| (token.kind, token.start..token.end())).collect();
        Some(Self { tree, tokens, names, signature: None })
    }

    pub fn source(&self) -> &str {
        &self.tree.source
    }

    /// A text of this program, as it is handed to a verifier.
    pub fn typed(&self, text: &str) -> Source {
        self.signature.iter().fold(Source::new(text), |source, signature| source.under(signature))
    }

    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = Token<'_>> {
        self.tokens.iter().map(|(kind, span)| Token {
            kind: *kind,
            text: &self.source()[span.clone()],
            start: span.start,
        })
    }

    /// Where a token with this text stands.
    pub fn occurrences<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> {
        self.tokens().filter(move |token| token.text == text).map(|t| t.start..t.end())
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.root().subtree()
    }

    pub fn all(&self, kind: SyntaxKind) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(move |node| node.kind() == kind)
    }

    pub fn expressions(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.is_expression())
    }

    /// The expression with exactly this span. There is none inside a string or an unknown macro.
    pub fn expression_at(&self, span: &Span) -> Option<Node<'_>> {
        let mut node = self.tree.root();
        while node.span() != *span || !node.is_expression() {
            node = node.children().find(|child| child.covers(span))?;
        }
        Some(node)
    }

    pub fn bindings(&self) -> impl Iterator<Item = &Binding> {
        self.names.bindings.iter()
    }

    /// The pattern or item that declares a binding.
    pub fn declaration(&self, binding: &Binding) -> Node<'_> {
        self.tree.node(binding.node)
    }

    /// The binding that a pattern or item declares.
    pub fn declared_by(&self, node: Node) -> Option<&Binding> {
        self.bindings().find(|binding| binding.node == node.index)
    }

    /// The binding that an expression names.
    pub fn named_by(&self, node: Node) -> Option<&Binding> {
        let span = node.bare().span();
        self.bindings().find(|binding| binding.uses.contains(&span))
    }

    /// Each use of a binding as an expression, unless one is inside a string or an unknown macro.
    pub fn uses(&self, binding: &Binding) -> Option<Vec<Node<'_>>> {
        binding.uses.iter().map(|at| self.expression_at(at)).collect()
    }

    /// Whether it is a whole program that reads no input, and so has one output.
    pub fn is_closed(&self) -> bool {
        let reads = ["stdin", "args", "args_os", "fs", "File"];
        self.source().contains("fn main(") && self.tokens().all(|it| !reads.contains(&it.text))
    }

    /// A name that the source does not hold.
    pub fn fresh_name(&self, stem: &str) -> String {
        let mut names = (0..).map(|number| format!("{stem}{number}"));
        names.find(|name| !self.source().contains(name)).unwrap_or_default()
    }

    /// A list's element with one of the commas beside it.
    pub fn with_comma(&self, Span { start, end }: Span) -> Span {
        if self.source()[end..].starts_with(',') {
            start..end + 1
        } else {
            start - usize::from(self.source()[..start].ends_with(','))..end
        }
    }
}
