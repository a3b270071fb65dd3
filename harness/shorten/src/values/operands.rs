//! What a piece of code reads, and what it does besides giving a value.

use golf_expr::{Operator, Precedence};
use golf_judge::tokens::Span;
use ra_ap_parser::SyntaxKind::*;

use crate::names::{Binding, Role};
use crate::parsed::ParsedSource;
use crate::syntax::Node;

/// Methods that change nothing and cannot panic.
const HARMLESS_METHODS: [&str; 6] =
    ["len", "count_ones", "trailing_zeros", "leading_zeros", "abs", "pow"];
const PURE_MACROS: [&str; 3] = ["format", "matches", "vec"];

/// How much counts as one operand.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    /// `s[i]` or `v.len()`.
    Places,
    /// Also `y%4`, so that a search need only find how the terms are joined.
    Terms,
}

/// Neighbouring statements, or one expression.
pub struct Excerpt<'a> {
    pub program: &'a ParsedSource,
    pub nodes: &'a [Node<'a>],
}

impl<'a> Excerpt<'a> {
    pub fn span(&self) -> Span {
        self.nodes[0].start()..self.nodes[self.nodes.len() - 1].end()
    }

    pub fn declares(&self, binding: &Binding) -> bool {
        self.span().contains(&binding.declaration.start)
    }

    fn subtree(&self) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().flat_map(|node| node.subtree())
    }

    /// The variables that are mentioned within `span`.
    fn variables_in(&self, span: Span) -> impl Iterator<Item = &'a Binding> {
        let variables = self.program.bindings().filter(|binding| binding.role == Role::Variable);
        variables.filter(move |binding| binding.uses.iter().any(|at| span.contains(&at.start)))
    }

    /// The variables from outside that it mentions.
    pub fn free_variables(&self) -> Vec<String> {
        let free = self.variables_in(self.span()).filter(|binding| !self.declares(binding));
        free.map(|binding| binding.name.clone()).collect()
    }

    /// The same, but with larger operands wherever they can be read beforehand.
    pub fn operands(&self, grain: Grain) -> Vec<Node<'a>> {
        let mut operands = Vec::new();
        for (at, &node) in self.nodes.iter().enumerate() {
            self.gather(node, grain, at == 0, &mut operands);
        }
        operands
    }

    /// `is_certain` says that `node` is evaluated whenever the excerpt is, before anything changes.
    fn gather(&self, node: Node<'a>, grain: Grain, is_certain: bool, operands: &mut Vec<Node<'a>>) {
        let is_operand = match node.kind() {
            PATH_EXPR | FIELD_EXPR | METHOD_CALL_EXPR => true,
            INDEX_EXPR => !is_table(node),
            PREFIX_EXPR => node.text().starts_with('*'),
            BIN_EXPR => {
                grain == Grain::Terms
                    && node != self.nodes[0]
                    && precedence(node) > Precedence::Comparison
            }
            _ => false,
        };
        if is_operand && operands.iter().any(|known| known.text() == node.text()) {
            return;
        }
        if is_operand && is_repeatable(node) && (is_certain || !may_panic(node)) {
            let variables: Vec<_> = self.variables_in(node.span()).collect();
            if !variables.is_empty() && variables.iter().all(|binding| !self.declares(binding)) {
                return operands.push(node);
            }
        }
        let branches = match node.binary() {
            Some((_, operator, _)) => matches!(operator, "&&" | "||"),
            None => {
                matches!(node.kind(), IF_EXPR | MATCH_EXPR | WHILE_EXPR | FOR_EXPR | BLOCK_EXPR)
            }
        };
        for (at, child) in node.children().enumerate() {
            let is_later = branches && at > 0 || node.kind() == CLOSURE_EXPR;
            self.gather(child, grain, is_certain && !is_later, operands);
        }
    }

    /// Whether it may print, or jump to somewhere outside.
    pub fn escapes(&self) -> bool {
        let within = |node: Node, kinds: &[_]| {
            let mut inside = node
                .ancestors()
                .take_while(|up| self.span().contains(&up.start()) && up.end() <= self.span().end);
            inside.any(|up| kinds.contains(&up.kind()))
        };
        self.subtree().any(|node| match node.kind() {
            BREAK_EXPR | CONTINUE_EXPR => !within(node, &[LOOP_EXPR, WHILE_EXPR, FOR_EXPR]),
            RETURN_EXPR | TRY_EXPR => !within(node, &[CLOSURE_EXPR, FN]),
            _ => macro_name(node).is_some_and(|name| !PURE_MACROS.contains(&name)),
        })
    }

    /// The places that it assigns to and that outlive it.
    pub fn assigned(&self) -> Vec<Node<'a>> {
        let places = self.subtree().filter_map(assigned_place);
        let root = |place: &Node| self.variables_in(place.start()..place.start() + 2).next();
        places.filter(|place| root(place).is_none_or(|root| !self.declares(root))).collect()
    }

    /// Whether the variable may be read after the excerpt, or in a later round of a loop around it.
    pub fn outlives(&self, binding: &Binding) -> bool {
        let repeats = |up: Node| {
            matches!(up.kind(), LOOP_EXPR | WHILE_EXPR | FOR_EXPR | CLOSURE_EXPR)
                && !up.covers(&binding.declaration)
        };
        binding.uses.iter().any(|at| at.start >= self.span().end)
            || self.nodes[0].ancestors().any(repeats)
    }
}

/// The name of the macro that `node` calls, which the tree may show as a call, block or array.
pub fn macro_name(node: Node<'_>) -> Option<&str> {
    let is_call = matches!(node.kind(), MACRO_EXPR | CALL_EXPR | BLOCK_EXPR | ARRAY_EXPR);
    let rest =
        node.text().trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | ':'));
    (is_call && rest.starts_with('!')).then(|| &node.text()[..node.text().len() - rest.len()])
}

/// The left side, if `node` is an assignment.
pub fn assigned_place(node: Node) -> Option<Node> {
    node.assignment().filter(|_| node.kind() == BIN_EXPR).map(|(place, ..)| place)
}

/// How tightly an operand binds.
pub fn precedence(node: Node) -> Precedence {
    let operator = node.binary().map(|(_, symbol, _)| Operator::binary(symbol));
    operator.map_or(Precedence::Postfix, |known| {
        known.map_or(Precedence::LOOSEST, |(it, _)| it.precedence())
    })
}

/// Whether `node` is like `[a,b][i]` or `b"ab"[i]`.
pub fn is_table(node: Node) -> bool {
    let base = node.operands().next().filter(|_| node.kind() == INDEX_EXPR);
    base.is_some_and(|base| matches!(base.kind(), ARRAY_EXPR | LITERAL))
}

/// Whether evaluating `node` once more changes nothing.
pub fn is_repeatable(node: Node) -> bool {
    node.subtree().filter(|part| part.is_expression()).all(|part| match part.kind() {
        PATH_EXPR | LITERAL | PAREN_EXPR | PREFIX_EXPR | FIELD_EXPR | INDEX_EXPR => true,
        CAST_EXPR => !part.text().ends_with('_'),
        BIN_EXPR => assigned_place(part).is_none(),
        METHOD_CALL_EXPR => {
            part.child(NAME_REF).is_some_and(|name| HARMLESS_METHODS.contains(&name.text()))
        }
        _ => false,
    })
}

fn may_panic(node: Node) -> bool {
    node.subtree().any(|part| match part.binary() {
        Some((_, "/" | "%", divisor)) => divisor.kind() != LITERAL,
        _ => part.kind() == INDEX_EXPR,
    })
}
