//! Which declaration each variable, function and constant name refers to.

use std::collections::BTreeSet;

use golf_judge::tokens::{Kind, Span, Token};
use ra_ap_parser::SyntaxKind::*;

use crate::syntax::{Node, Tree, captures, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Variable,
    Function,
    /// A `const` or `static`. No pattern can shadow one.
    Constant,
}

#[derive(Clone)]
pub struct Binding {
    pub name: String,
    pub role: Role,
    /// The index of the pattern or item that declares it.
    pub node: usize,
    pub declaration: Span,
    pub uses: Vec<Span>,
    /// The name means something outside: an entry point, or a field in `Point { x }`.
    pub pinned: bool,
    /// The bindings that it would hide, or be hidden by, if they shared a name.
    pub rivals: BTreeSet<usize>,
}

impl Binding {
    pub fn mentions(&self) -> impl Iterator<Item = Span> {
        [self.declaration.clone()].into_iter().chain(self.uses.iter().cloned())
    }
}

#[derive(Clone, Default)]
pub struct Names {
    pub bindings: Vec<Binding>,
    /// Values that the source uses and does not declare, such as `drop`.
    pub free: BTreeSet<String>,
}

impl Names {
    pub fn resolve(tree: &Tree, tokens: &[Token]) -> Self {
        let (names, scope, captures) = (Self::default(), Vec::new(), captures(tokens));
        let mut resolver = Resolver { tree, tokens, captures, scope, names };
        resolver.walk(tree.root());
        let quoted = quoted(tokens);
        for binding in &mut resolver.names.bindings {
            let is_shown = |at: &Span| quoted.iter().any(|span| span.contains(&at.start));
            binding.pinned |= binding.uses.iter().any(is_shown);
        }
        resolver.names
    }
}

struct Resolver<'a> {
    tree: &'a Tree,
    tokens: &'a [Token<'a>],
    captures: Vec<Span>,
    /// The bindings in sight, innermost last.
    scope: Vec<usize>,
    names: Names,
}

impl Resolver<'_> {
    fn walk(&mut self, node: Node) {
        let depth = self.scope.len();
        match node.kind() {
            BLOCK_EXPR | MACRO_STMTS => {
                node.children().for_each(|item| self.declare_item(item, depth));
                node.children().for_each(|child| self.walk(child));
            }
            // What these bind stays in sight until the construct around them ends.
            LET_STMT | LET_EXPR => {
                node.children().filter(|child| !child.is_pattern()).for_each(|c| self.walk(c));
                return node.pattern().into_iter().for_each(|pattern| self.bind(pattern, depth));
            }
            PARAM_LIST => return self.bind(node, depth),
            FOR_EXPR => {
                node.operands().take(1).for_each(|iterator| self.walk(iterator));
                node.pattern().into_iter().for_each(|pattern| self.bind(pattern, depth));
                node.operands().skip(1).for_each(|body| self.walk(body));
            }
            IF_EXPR => {
                node.operands().take(2).for_each(|child| self.walk(child));
                self.scope.truncate(depth);
                node.operands().skip(2).for_each(|otherwise| self.walk(otherwise));
            }
            MATCH_ARM => {
                node.pattern().into_iter().for_each(|pattern| self.bind(pattern, depth));
                node.children().filter(|child| !child.is_pattern()).for_each(|c| self.walk(c));
            }
            FN | CLOSURE_EXPR | WHILE_EXPR | FN_PTR_TYPE => {
                node.children().for_each(|child| self.walk(child));
            }
            PATH_EXPR if is_word(node.text()) => {
                if !self.refer(node.span(), is_shorthand(node)) && !starts_upper(node.text()) {
                    self.names.free.insert(node.text().to_owned());
                }
            }
            PATH_TYPE | PATH_PAT if self.is_constant(node.text()) => {
                self.refer(node.span(), false);
            }
            LITERAL => self.refer_from_strings(node),
            TOKEN_TREE => self.refer_from_macro(node),
            ATTR => {}
            _ => return node.children().for_each(|child| self.walk(child)),
        }
        self.scope.truncate(depth);
    }

    fn declare_item(&mut self, item: Node, siblings: usize) {
        let role = match item.kind() {
            FN => Role::Function,
            CONST | STATIC => Role::Constant,
            _ => return,
        };
        if let Some(name) = item.child(NAME) {
            let reached_by_path = self.tree.source.contains(&format!("super::{}", name.text()))
                || self.tree.source.contains(&format!("crate::{}", name.text()));
            self.declare(item, name, role, siblings).pinned = is_entry(item) || reached_by_path;
        }
    }

    /// Declares the names in a pattern. `siblings` is where those declared with it begin in scope.
    fn bind(&mut self, pattern: Node, siblings: usize) {
        if let (IDENT_PAT, Some(name)) = (pattern.kind(), pattern.child(NAME)) {
            let in_other_alternative = self.find(name.text()).is_some_and(|at| at >= siblings);
            if in_other_alternative || self.is_constant(name.text()) {
                self.refer(name.span(), is_shorthand(pattern));
            } else if !self.is_variant(name.text()) {
                self.declare(pattern, name, Role::Variable, siblings).pinned =
                    is_shorthand(pattern);
            }
        }
        if pattern.is_type() || pattern.kind() == PATH_PAT {
            self.walk(pattern);
        } else {
            pattern.children().for_each(|child| self.bind(child, siblings));
        }
    }

    fn declare(&mut self, node: Node, name: Node, role: Role, siblings: usize) -> &mut Binding {
        let binding = self.names.bindings.len();
        self.names.bindings.push(Binding {
            name: name.text().to_owned(),
            role,
            node: node.index,
            declaration: name.span(),
            uses: Vec::new(),
            pinned: false,
            rivals: BTreeSet::new(),
        });
        self.set_rivals(binding, siblings);
        self.scope.push(binding);
        &mut self.names.bindings[binding]
    }

    fn set_rivals(&mut self, binding: usize, from: usize) {
        for &rival in &self.scope[from..] {
            self.names.bindings[binding].rivals.insert(rival);
            self.names.bindings[rival].rivals.insert(binding);
        }
    }

    /// Records a use, and says whether the name is declared.
    fn refer(&mut self, span: Span, pins: bool) -> bool {
        let Some(at) = self.find(&self.tree.source[span.clone()]) else { return false };
        self.set_rivals(self.scope[at], at + 1);
        let binding = &mut self.names.bindings[self.scope[at]];
        binding.uses.push(span);
        binding.pinned |= pins;
        true
    }

    fn refer_from_strings(&mut self, node: Node) {
        let inside: Vec<_> = self.captures.iter().filter(|s| node.covers(s)).cloned().collect();
        for span in inside {
            if !self.refer(span.clone(), false) {
                self.names.free.insert(self.tree.source[span].to_owned());
            }
        }
    }

    /// An unknown macro's arguments have no grammar: any word that may be a variable counts.
    fn refer_from_macro(&mut self, node: Node) {
        self.refer_from_strings(node);
        for window in self.tokens.windows(3).filter(|w| node.covers(&(w[1].start..w[1].end()))) {
            if window[1].kind == Kind::Name
                && !matches!(window[0].text, "." | "$" | "::")
                && !matches!(window[2].text, "!" | "::")
            {
                self.refer(window[1].start..window[1].end(), false);
            }
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.scope.iter().rposition(|&binding| self.names.bindings[binding].name == name)
    }

    fn is_constant(&self, name: &str) -> bool {
        self.find(name).is_some_and(|at| self.names.bindings[self.scope[at]].role == Role::Constant)
    }

    /// Capitalised words are taken for variants, but golfers use single capitals as variables.
    fn is_variant(&self, name: &str) -> bool {
        let declares = |node: Node| node.is_in(VARIANT) && node.text() == name;
        starts_upper(name) && (name.len() > 1 || self.tree.root().subtree().any(declares))
    }
}

/// `main`; or, in a function answer that holds only items, `f` or else the first function.
fn is_entry(item: Node) -> bool {
    let Some(root) = item.parent().filter(|parent| parent.kind() == MACRO_STMTS) else {
        return false;
    };
    let is_named = |item: &Node, name| item.child(NAME).is_some_and(|own| own.text() == name);
    let named = |name| root.children().find(|top| top.kind() == FN && is_named(top, name));
    let called = named("f").or(root.child(FN)).filter(|_| root.operands().next().is_none());
    named("main").or(called) == Some(item)
}

fn is_shorthand(node: Node) -> bool {
    (node.is_in(RECORD_EXPR_FIELD) || node.is_in(RECORD_PAT_FIELD))
        && node.parent().is_some_and(|field| field.child(NAME_REF).is_none())
}

fn is_word(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '#'))
}

fn starts_upper(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
