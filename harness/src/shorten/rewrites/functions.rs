//! Functions: inline them, make closures of them, and simplify what they take and give.

use std::collections::HashMap;

use ra_ap_parser::SyntaxKind::*;

use super::variables::{first_holder, substitute};
use super::{Edit, Program, Rewrite};
use crate::shorten::names::{Binding, Role};
use crate::shorten::tree::Node;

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
    Rewrite {
        chance: 0.5,
        propose: drop_result,
        example: ["fn main()->E{a();E::X}", "fn main(){a();}"],
    },
    Rewrite {
        chance: 0.7,
        propose: never_fail,
        example: ["fn g()->Option<u8>{Some(h()?)}g()?", "fn g()->u8{h().unwrap()}g()"],
    },
    Rewrite {
        chance: 0.7,
        propose: free_methods,
        example: ["impl S{fn g(&self){self.0}}a.g()", "fn g(this:&S){this.0}g(&a)"],
    },
];

/// A free function, or a closure with a name.
struct Function<'a> {
    binding: &'a Binding,
    /// The `fn` item or the `let` statement.
    item: Node<'a>,
    parameters: Vec<Node<'a>>,
    body: Node<'a>,
    /// `None` if it is ever used without being called.
    calls: Option<Vec<Node<'a>>>,
}

fn functions(program: &Program) -> impl Iterator<Item = Function<'_>> {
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
fn inlinable(program: &Program) -> impl Iterator<Item = Function<'_>> {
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
        program: &Program,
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
    fn without(&self, program: &Program, position: usize) -> Option<Edit> {
        let edit = Edit::delete(program.with_comma(self.parameters[position].span()));
        self.calls.as_ref()?.iter().try_fold(edit, |edit, call| {
            Some(edit.replace(program.with_comma(call.list().get(position)?.span()), ""))
        })
    }
}

fn parameter_binding<'a>(program: &'a Program, parameter: Node) -> Option<&'a Binding> {
    program.declared_by(parameter.pattern()?)
}

fn inline_arguments(program: &Program, edits: &mut Vec<Edit>) {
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

fn inline_with_lets(program: &Program, edits: &mut Vec<Edit>) {
    for function in inlinable(program) {
        let body = function.body;
        let statements = if body.is_block() { body.inside() } else { body.text() };
        edits.extend(function.expand(program, |arguments| {
            let pairs = function.parameters.iter().zip(arguments);
            let lets: String =
                pairs.map(|(p, value)| format!("let {}={value};", p.text())).collect();
            Some(format!("{{{lets}{statements}}}"))
        }));
    }
}

fn inline_as_closure(program: &Program, edits: &mut Vec<Edit>) {
    for function in inlinable(program).filter(|function| function.binding.uses.len() == 1) {
        let closures = function.closures();
        let inlined =
            closures.iter().filter_map(|text| substitute(program, function.binding, text));
        edits.extend(inlined.map(|edit| edit.replace(function.item.span(), "")));
    }
}

fn to_closure(program: &Program, edits: &mut Vec<Edit>) {
    for function in inlinable(program).filter(|function| function.item.kind() == FN) {
        let Some(first) = first_holder(program, &function.binding.uses).next() else { continue };
        for closure in function.closures() {
            let text = format!("let {}={closure};", function.binding.name);
            edits.push(Edit::delete(function.item.span()).insert(first.start(), text));
        }
    }
}

/// A parameter that is only passed on to the function itself, or not used at all.
fn drop_parameter(program: &Program, edits: &mut Vec<Edit>) {
    for function in functions(program) {
        let positions = 0..function.parameters.len();
        edits.extend(positions.filter_map(|position| function.without(program, position)));
    }
}

/// A parameter that is always given the same thing.
fn fix_parameter(program: &Program, edits: &mut Vec<Edit>) {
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

/// The expressions whose value can become that of `node`.
fn outcomes(node: Node) -> Vec<Node> {
    match node.kind() {
        BLOCK_EXPR => node
            .children()
            .last()
            .filter(|last| last.is_expression())
            .map(outcomes)
            .unwrap_or_default(),
        IF_EXPR => node.operands().skip(1).flat_map(outcomes).collect(),
        MATCH_EXPR => {
            let arms = node.child(MATCH_ARM_LIST).into_iter().flat_map(Node::children);
            arms.filter_map(|arm| arm.operands().last()).flat_map(outcomes).collect()
        }
        _ => vec![node],
    }
}

/// The nodes of one kind in a function, leaving out those of its closures and inner functions.
fn own(item: Node, kind: ra_ap_parser::SyntaxKind) -> impl Iterator<Item = Node> {
    let owner = |node: &Node<'_>| {
        node.ancestors().find(|up| matches!(up.kind(), FN | CLOSURE_EXPR)).map(|up| up.index)
    };
    item.subtree().filter(move |node| node.kind() == kind && owner(node) == Some(item.index))
}

/// Everything that a function can return.
fn results(item: Node) -> Vec<Node> {
    let returned = own(item, RETURN_EXPR).flat_map(Node::operands);
    item.child(BLOCK_EXPR).into_iter().chain(returned).flat_map(outcomes).collect()
}

fn unwrap_questions(item: Node) -> Edit {
    let marks = own(item, TRY_EXPR).map(|node| node.end() - 1..node.end());
    Edit::default().replace_all(marks, ".unwrap()")
}

fn drop_result(program: &Program, edits: &mut Vec<Edit>) {
    for item in program.all(FN) {
        let Some(result) = item.child(RET_TYPE) else { continue };
        let edit = unwrap_questions(item).replace(result.span(), "");
        let nothing = |node: Node| if node.is_in(MATCH_ARM) { "()" } else { "" };
        edits.push(
            results(item).iter().fold(edit, |edit, node| edit.replace(node.span(), nothing(*node))),
        );
    }
}

/// Returns `T` in place of `Option<T>` or `Result<T, E>`: legal inputs cause no errors.
fn never_fail(program: &Program, edits: &mut Vec<Edit>) {
    for function in functions(program) {
        let Some(wrapped) = function.item.child(RET_TYPE).and_then(Node::annotation) else {
            continue;
        };
        let inner = wrapped.subtree().find(|node| node.kind() == TYPE_ARG);
        let is_fallible = ["Option<", "Result<"].iter().any(|name| wrapped.text().contains(name));
        let Some((inner, calls)) = inner.filter(|_| is_fallible).zip(function.calls) else {
            continue;
        };
        let mut edit =
            Edit::new(wrapped.span(), inner.text()).and(&unwrap_questions(function.item));
        for result in results(function.item) {
            edit = match result.text().split('(').next() {
                Some(name @ ("Ok" | "Some")) => {
                    edit.replace(result.start()..result.start() + name.len(), "")
                }
                Some("Err" | "None") => edit.replace(result.span(), "panic!()"),
                _ => edit.insert(result.end(), ".unwrap()"),
            };
        }
        let success = if wrapped.text().contains("Option<") { "Some(" } else { "Ok::<_,()>(" };
        for call in calls {
            edit = match ["?", ".unwrap()"].iter().find(|tail| call.after().starts_with(**tail)) {
                Some(tail) => edit.replace(call.end()..call.end() + tail.len(), ""),
                None => edit.insert(call.start(), success).insert(call.end(), ")"),
            };
        }
        edits.push(edit);
    }
}

/// Turns a type's methods into free functions, which the other rewrites understand.
fn free_methods(program: &Program, edits: &mut Vec<Edit>) {
    for block in program.all(IMPL) {
        let types: Vec<_> = block.children().filter(|child| child.is_type()).collect();
        let (&[owner], Some(items)) = (&types[..], block.child(ASSOC_ITEM_LIST)) else { continue };
        let within = |word| program.occurrences(word).filter(|at| block.covers(at));
        let mut edit = Edit::delete(block.start()..items.start() + 1)
            .replace(items.end() - 1..items.end(), "")
            .replace_all(within("self"), "this")
            .replace_all(within("Self"), owner.text());
        let mut borrows = HashMap::new();
        for method in items.children() {
            let Some(name) = method.child(NAME).map(Node::text) else { continue };
            for path in program.all(PATH_EXPR) {
                if let Some((of, _)) =
                    path.text().rsplit_once("::").filter(|(_, last)| *last == name)
                    && (of == "Self" || of == owner.text())
                {
                    edit = edit.replace(path.span(), name);
                }
            }
            let Some(receiver) = method.list().into_iter().find(|p| p.kind() == SELF_PARAM) else {
                continue;
            };
            let mode = receiver.text().trim_end_matches("self");
            let (borrow, binder) = if mode.starts_with('&') { (mode, "") } else { ("", mode) };
            edit = edit.replace(receiver.span(), format!("{binder}this:{borrow}{}", owner.text()));
            borrows.insert(name, borrow);
        }
        for call in program.all(METHOD_CALL_EXPR) {
            let Some((target, name)) = call.operands().next().zip(call.child(NAME_REF)) else {
                continue;
            };
            let Some(borrow) = borrows.get(name.text()) else { continue };
            let borrow = if target.text() == "self" { "" } else { borrow };
            let comma = if call.list().is_empty() { "" } else { "," };
            edit = edit
                .insert(call.start(), format!("{}({borrow}", name.text()))
                .replace(target.end()..name.end() + 1, comma);
        }
        edits.push(edit);
    }
}
