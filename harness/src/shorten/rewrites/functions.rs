//! Functions: inline them, make closures of them, and pass them less.

use ra_ap_parser::SyntaxKind::*;

use super::exits::unwrap_questions;
use super::rewrite::Rewrite;
use super::variables::{first_holder, substitute};
use crate::shorten::edit::Edit;
use crate::shorten::names::{Binding, Role};
use crate::shorten::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = &[
    Rewrite {
        chance: 0.6,
        propose: inline_arguments,
        example: ["fn g(a:u8)->u8{a*2}g(b+1)", "(b+1)*2"],
    },
    Rewrite {
        chance: 0.7,
        propose: inline_with_lets,
        example: ["fn g(a:u8){h(a)}g(b)", "{let a:u8=b;h(a)}"],
    },
    Rewrite {
        chance: 0.7,
        propose: inline_as_closure,
        example: ["fn g(a:u8){h(a)}b.map(g)", "b.map(|a:u8|h(a))"],
    },
    Rewrite {
        chance: 0.6,
        propose: to_closure,
        example: ["fn g(a:u8){h(a)}g(1);g(2)", "let g=|a:u8|h(a);g(1);g(2)"],
    },
    Rewrite {
        chance: 0.6,
        propose: drop_parameter,
        example: ["fn g(a:u8,b:u8){h(a)}g(1,2)", "fn g(a:u8){h(a)}g(1)"],
    },
    Rewrite {
        chance: 0.7,
        propose: fix_parameter,
        example: ["fn g(a:u8){h(a)}g(1);g(1)", "fn g(){h(1)}g();g()"],
    },
    Rewrite { chance: 0.7, propose: apply_closure, example: ["(|a,b|a*b)(c+1,d)", "(c+1)*d"] },
];

/// A free function, or a closure with a name.
pub struct Function<'a> {
    binding: &'a Binding,
    /// The `fn` item or the `let` statement.
    pub item: Node<'a>,
    parameters: Vec<Node<'a>>,
    body: Node<'a>,
    /// `None` if it is ever used without being called.
    pub calls: Option<Vec<Node<'a>>>,
}

pub fn functions(program: &ParsedSource) -> impl Iterator<Item = Function<'_>> {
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
        Some(Function { binding, item, parameters, body, calls })
    })
}

/// The functions that do not call themselves.
fn inlinable(program: &ParsedSource) -> impl Iterator<Item = Function<'_>> {
    functions(program).filter(|f| !f.binding.uses.iter().any(|at| f.item.covers(at)))
}

impl<'a> Function<'a> {
    /// The body, without its braces if it is one expression.
    fn value(&self) -> Node<'a> {
        let only = self.body.operands().next().filter(|only| only.text() == self.body.inside());
        only.filter(|_| self.body.is_block()).unwrap_or(self.body)
    }

    /// As a closure, without and with its result's type.
    fn closures(&self) -> Vec<String> {
        let parameters: Vec<_> = self.parameters.iter().map(|p| p.text()).collect();
        let head = format!("|{}|", parameters.join(","));
        let typed =
            self.item.child(RET_TYPE).map(|of| [&head, of.text(), self.body.text()].concat());
        [format!("{head} {}", self.value().text())].into_iter().chain(typed).collect()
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

    /// Deletes a parameter and the argument for it in every call.
    fn without(&self, program: &ParsedSource, position: usize) -> Option<Edit> {
        let edit = Edit::delete(program.with_comma(self.parameters[position].span()));
        self.calls.as_ref()?.iter().try_fold(edit, |edit, call| {
            Some(edit.replace(program.with_comma(call.list().get(position)?.span()), ""))
        })
    }
}

fn parameter_binding<'a>(program: &'a ParsedSource, parameter: Node) -> Option<&'a Binding> {
    program.declared_by(parameter.pattern()?)
}

fn inline_arguments(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in inlinable(program) {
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
        if function.calls.is_some() && !function.body.text().contains("return") {
            continue;
        }
        let closures = function.closures();
        let inlined =
            closures.iter().filter_map(|text| substitute(program, function.binding, text));
        edits.extend(inlined.map(|edit| edit.replace(function.item.span(), "")));
    }
}

/// A closure that is called where it is written.
fn apply_closure(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for call in program.all(CALL_EXPR) {
        let closure = call.operands().next().map(Node::bare).filter(|c| c.kind() == CLOSURE_EXPR);
        let Some((closure, body)) = closure.and_then(|c| Some((c, c.operands().last()?))) else {
            continue;
        };
        let pairs = || closure.list().into_iter().zip(call.list());
        let filled = pairs().try_fold(Edit::default(), |edit, (parameter, argument)| {
            let binding = parameter_binding(program, parameter)?;
            Some(edit.and(&substitute(program, binding, argument.text())?))
        });
        let lets: String =
            pairs().map(|(p, a)| format!("let {}={};", p.text(), a.text())).collect();
        let inlined = filled.map(|filled| filled.splice_within(program.source(), body.span()));
        let texts = inlined.into_iter().chain([format!("{{{lets}{}}}", body.text())]);
        edits.extend(texts.map(|text| Edit::swap(call, text)));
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

/// A parameter that is only passed on to the function itself, or not used at all.
fn drop_parameter(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in functions(program) {
        let positions = 0..function.parameters.len();
        edits.extend(positions.filter_map(|position| function.without(program, position)));
    }
}

/// A parameter that is always given the same thing.
fn fix_parameter(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in functions(program) {
        edits.extend(function.parameters.iter().enumerate().filter_map(|(position, parameter)| {
            let binding = parameter_binding(program, *parameter)?;
            let calls = function.calls.as_ref()?.iter();
            let given = calls.filter_map(|call| Some(call.list().get(position)?.text()));
            let mut given = given.filter(|text| *text != binding.name);
            let value = given.next().filter(|first| given.all(|other| other == *first))?;
            Some(function.without(program, position)?.and(&substitute(program, binding, value)?))
        }));
    }
}
