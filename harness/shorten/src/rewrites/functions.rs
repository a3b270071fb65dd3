//! Functions: inline them, make closures of them, and pass them less.

use ra_ap_parser::SyntaxKind::*;

use super::exits::unwrap_questions;
use super::rewrite::{Rewrite, rewrites};
use super::variables::{first_holder, substitute};
use crate::edit::Edit;
use crate::names::{Binding, Role};
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 inline_arguments: "fn g(n:i32)->i32{n*n}g(b+1)" => "(b+1)*(b+1)";
    0.7 inline_with_lets: "fn g(n:i32){f(n);}g(b)" => "let n:i32=b;f(n);";
    0.7 inline_as_closure: "fn g(n:i32)->i32{n*2}o.map(g)" => "o.map(|n:i32|n*2)";
    0.6 to_closure: "fn g(n:i32)->i32{f(n)}g(1);g(2)" => "let g=|n|f(n);g(1);g(2)";
    0.8 answer_as_closure: "fn g(n:i32)->i32{n+1}" => "|n:i32|n+1";
};

/// A free function, or a closure with a name.
pub struct Helper<'a> {
    binding: &'a Binding,
    /// The `fn` item or the `let` statement.
    pub item: Node<'a>,
    parameters: Vec<Node<'a>>,
    body: Node<'a>,
    /// `None` if it is ever used without being called.
    pub calls: Option<Vec<Node<'a>>>,
}

pub fn functions(program: &ParsedSource) -> impl Iterator<Item = Helper<'_>> {
    program.bindings().filter(|binding| !binding.pinned).filter_map(|binding| {
        let node = program.declaration(binding);
        let (item, function) = match binding.role {
            Role::Function => (node, node),
            _ => node.parent().and_then(|up| Some((up, up.child(CLOSURE_EXPR)?)))?,
        };
        let call = |at| {
            let call = program.expression_at(at)?.parent()?;
            (call.kind() == CALL_EXPR).then_some(call)
        };
        let calls = binding.uses.iter().map(call).collect();
        let (parameters, body) = (function.list(), function.operands().last()?);
        Some(Helper { binding, item, parameters, body, calls })
    })
}

/// The functions that do not call themselves.
fn inlinable(program: &ParsedSource) -> impl Iterator<Item = Helper<'_>> {
    functions(program).filter(|f| !f.binding.uses.iter().any(|at| f.item.covers(at)))
}

impl<'a> Helper<'a> {
    /// The body, without its braces if it is one expression.
    fn value(&self) -> Node<'a> {
        let only = self.body.operands().next().filter(|only| only.text() == self.body.inside());
        only.filter(|_| self.body.is_block()).unwrap_or(self.body)
    }

    fn returns_early(&self) -> bool {
        self.body.subtree().any(|node| node.kind() == RETURN_EXPR)
    }

    /// As a closure, with the types of its parameters, with none, and with all.
    fn closures(&self) -> Vec<String> {
        let parameters: Vec<_> = self.parameters.iter().map(|p| p.text()).collect();
        let head = format!("|{}|", parameters.join(","));
        let typed =
            self.item.child(RET_TYPE).map(|of| [&head, of.text(), self.body.text()].concat());
        let names: Vec<_> =
            self.parameters.iter().filter_map(|p| p.pattern()).map(Node::text).collect();
        let untyped = [head.clone(), format!("|{}|", names.join(","))];
        untyped.iter().map(|head| format!("{head} {}", self.value().text())).chain(typed).collect()
    }

    /// Deletes the function and replaces every call, given its arguments.
    fn expand(
        &self,
        program: &ParsedSource,
        text: impl Fn(&[String]) -> Option<String>,
    ) -> Option<Edit> {
        let mut edit = Edit::delete(self.item.span());
        // Inner calls come later, and outer ones take them as arguments.
        for call in self.calls.as_ref()?.iter().rev() {
            let edited = |argument: Node| edit.splice_within(program.source(), argument.span());
            let arguments: Vec<_> = call.list().into_iter().map(edited).collect();
            edit = edit.and(&Edit::swap(*call, text(&arguments)?));
        }
        Some(edit)
    }
}

fn parameter_binding<'a>(program: &'a ParsedSource, parameter: Node) -> Option<&'a Binding> {
    program.declared_by(parameter.pattern()?)
}

fn inline_arguments(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in inlinable(program).filter(|f| !f.returns_early()) {
        for unborrow in [false, true] {
            edits.extend(function.expand(program, |arguments| {
                let mut filled = Edit::default();
                for (parameter, argument) in function.parameters.iter().zip(arguments) {
                    let owned = argument.trim_start_matches("&mut").trim_start_matches('&');
                    let value = if unborrow { owned } else { argument };
                    let binding = parameter_binding(program, *parameter)?;
                    filled = filled.and(&substitute(program, binding, value.trim())?);
                }
                Some(filled.splice_within(program.source(), function.value().span()))
            }));
        }
    }
}

fn inline_with_lets(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in inlinable(program) {
        let body = function.body;
        let within = if body.is_block() { body.start() + 1..body.end() - 1 } else { body.span() };
        let statements = unwrap_questions(function.item).splice_within(program.source(), within);
        edits.extend(function.expand(program, |arguments| {
            let pairs = function.parameters.iter().zip(arguments);
            let lets: String =
                pairs.map(|(p, value)| format!("let {}={value};", p.text())).collect();
            Some(format!("{{{lets}{statements}}}"))
        }));
    }
}

fn inline_as_closure(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in inlinable(program).filter(|function| function.binding.uses.len() == 1) {
        // A closure that is called at once is a dead end, unless it is needed for its `return`.
        if function.calls.is_some() && !function.returns_early() {
            continue;
        }
        let closures = function.closures();
        let inlined =
            closures.iter().filter_map(|text| substitute(program, function.binding, text));
        edits.extend(inlined.map(|edit| edit.replace(function.item.span(), "")));
    }
}

/// A function answer gets its types from the puzzle, once it is a closure.
fn answer_as_closure(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for binding in
        program.bindings().filter(|it| it.pinned && it.uses.is_empty() && it.name != "main")
    {
        let item = program.declaration(binding);
        let Some(body) = item.child(BLOCK_EXPR).filter(|_| item.is_in(MACRO_STMTS)) else {
            continue;
        };
        let function = Helper { binding, item, parameters: item.list(), body, calls: None };
        let end = program.source().len();
        edits.extend(
            function.closures().iter().map(|text| Edit::delete(item.span()).insert(end, text)),
        );
    }
}

fn to_closure(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in inlinable(program).filter(|function| function.item.kind() == FN) {
        let Some(first) = first_holder(program, &function.binding.uses).next() else { continue };
        for closure in function.closures() {
            let text = format!("let {}={closure};", function.binding.name);
            edits.push(Edit::delete(function.item.span()).insert(first.start(), text));
        }
    }
}
