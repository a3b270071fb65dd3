//! One node of a tree, and the ways to move from it.

use golf_judge::tokens::Span;
use ra_ap_parser::SyntaxKind::{self, *};

use super::tree::{Entry, Tree};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    pub index: usize,
}

impl Tree {
    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }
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

    pub(crate) fn source(self) -> &'a str {
        &self.tree.source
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
