//! Functions: inline them, make closures of them, and pass them less.

use ra_ap_parser::SyntaxKind::*;

use super::exits::{own, unwrap_questions};
use super::rewrite::{Rewrite, rewrites};
use super::variables::{first_holder, substitute};
use crate::edit::Edit;
use crate::names::{Binding, Role};
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 inline_arguments: "fn g(n:i32)->i32{n*n}g(b+1)" => "(b+1)*(b+1)";
    0.7 inline_with_lets: "fn g(n:i32){f(n);}g(b)" => "let n:i32=b;f(n);";
    0.8 act_where_found: "fn g(m:i32)->bool{for n in 2..m{if m%n<1{return true}}false}if g(c){a=0}"
        => "let m:i32=c;for n in 2..m{if m%n<1{a=0;break}}";
    0.7 inline_as_closure: "fn g(n:i32)->i32{n*2}o.map(g)" => "o.map(|n:i32|n*2)";
    0.6 to_closure: "fn g(n:i32)->i32{f(n)}g(1);g(2)" => "let g=|n|f(n);g(1);g(2)";
    0.7 drop_parameter: "fn g(m:i32,n:i32){f(m);}g(1,2)" => "fn g(m:i32){f(m);}g(1)";
    0.7 fix_parameter: "fn g(n:i32){f(n);}g(1);g(1)" => "fn g(){f(1);}g();g()";
    0.7 apply_closure: "(|m,n|m*n)(c+1,d)" => "(c+1)*d";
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
    pub fn value(&self) -> Node<'a> {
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

/// A search whose success is only asked about once does the asker's work, in place of returning.
fn act_where_found(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(inlinable(program).filter_map(|function| {
        let [call] = function.calls.as_ref()?[..] else { return None };
        let asker = call.parent().filter(|up| up.kind() == IF_EXPR)?;
        let [_, action] = asker.operands().collect::<Vec<_>>()[..] else { return None };
        let failure = function.body.children().last().filter(|last| last.text() == "false")?;
        let mut edit = Edit::delete(failure.span());
        for success in own(function.item, RETURN_EXPR) {
            let is_final = success.text() == "return true";
            edit = edit
                .replace(success.span(), format!("{};break", is_final.then_some(action.text())?));
        }
        let pairs = function.parameters.iter().zip(call.list());
        let lets: String =
            pairs.map(|(p, value)| format!("let {}={};", p.text(), value.text())).collect();
        let text = format!("{{{lets}{}}}", edit.applied_to(function.body));
        Some(Edit::swap(asker, text).replace(function.item.span(), ""))
    }));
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

/// A parameter that is only passed on to the function itself, or not used at all.
fn drop_parameter(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for function in functions(program) {
        let is_idle = |position: &usize| {
            let binding = parameter_binding(program, function.parameters[*position]);
            let is_passed_on = |at| function.calls.iter().flatten().any(|call| call.covers(at));
            binding.is_none_or(|binding| binding.uses.iter().all(is_passed_on))
        };
        let positions = (0..function.parameters.len()).filter(is_idle);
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
