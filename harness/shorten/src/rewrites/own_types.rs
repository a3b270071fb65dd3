//! A program's own structs, enums and methods, as tuples, numbers and functions.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.8 free_methods: "struct S(i32);impl S{fn g(&self,n:i32)->i32{self.0*n}}S(a).g(b)"
        => "struct S(i32);fn g0(n:i32,self_g0:&S)->i32{self_g0.0*n}g0(b,&S(a))";
    0.7 struct_to_tuple: "struct S{x:i32,y:i32}let w=S{y:a,x:b};w.x-w.y"
        => "type S=(i32,i32);let w=(b,a);w.0-w.1";
    0.7 enum_to_numbers: "enum E{On,Off}match E::Off{E::On=>a,E::Off=>b}"
        => "type E=u8;match 1{0=>a,_=>b}";
};

/// The paths to something that belongs to a type.
fn members<'a>(program: &'a ParsedSource, owner: &str, name: &str) -> Vec<Node<'a>> {
    let paths = [owner, "Self"].map(|owner| format!("{owner}::{name}"));
    program.all(PATH).filter(|it| paths.iter().any(|path| path == it.text())).collect()
}

/// A method, and the function that it becomes.
struct Method<'a> {
    name: &'a str,
    function: String,
    /// `&`, `&mut` or nothing.
    borrow: &'a str,
}

fn free_methods(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.all(IMPL).filter_map(|block| as_functions(program, block)));
}

/// The receiver becomes the last argument, so that the others may still read it.
fn as_functions(program: &ParsedSource, block: Node) -> Option<Edit> {
    let [owner, items] = block.children().collect::<Vec<_>>()[..] else { return None };
    let within =
        |item: Node, word| Vec::from_iter(program.occurrences(word).filter(|at| item.covers(at)));
    let listed = |edit: &Edit, all: &[Node]| {
        String::from_iter(all.iter().map(|it| edit.applied_to(*it) + ","))
    };
    let (owner, mut methods) = (owner.text(), Vec::new());
    let mut edit = Edit::delete(block.start()..items.start() + 1)
        .replace(items.end() - 1..items.end(), "")
        .replace_all(within(items, "Self"), owner);
    for item in items.children() {
        let name = item.child(NAME)?;
        let function = program.fresh_name(name.text());
        let paths = members(program, owner, name.text()).into_iter().chain([name]);
        let this = format!("self_{function}");
        edit = edit
            .replace_all(paths.map(Node::span), &function)
            .replace_all(within(item, "self"), &this);
        if let [receiver, others @ ..] = &item.list()[..]
            && receiver.kind() == SELF_PARAM
        {
            let borrow = receiver.text().strip_suffix("self")?.trim_start_matches("mut ");
            let list = format!("({}{this}:{borrow}{owner})", listed(&edit, others));
            edit = edit.replace(receiver.parent()?.span(), list);
            methods.push(Method { name: name.text(), function, borrow });
        }
    }
    // Inner calls come later, and outer ones take them as arguments.
    for call in Vec::from_iter(program.all(METHOD_CALL_EXPR)).into_iter().rev() {
        let (receiver, called, others) = call.method()?;
        let Some(method) = methods.iter().find(|it| it.name == called) else { continue };
        let borrow = if receiver.text() == "self" { "" } else { method.borrow };
        let (others, receiver) = (listed(&edit, &others), edit.applied_to(receiver));
        edit =
            edit.replace(call.span(), format!("{}({others}{borrow}({receiver}))", method.function));
    }
    Some(edit)
}

fn struct_to_tuple(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.all(STRUCT).filter_map(|item| {
        let (owner, fields) =
            (item.child(NAME)?.text(), Vec::from_iter(item.children().last()?.children()));
        let types = Vec::from_iter(fields.iter().filter_map(|it| Some(it.annotation()?.text())));
        let place = |name: &str| {
            fields.iter().zip(0..).position(|(it, at)| {
                it.child(NAME).map_or(at.to_string(), |it| it.text().into()) == name
            })
        };
        let mut edit = Edit::new(item.span(), format!("type {owner}=({});", types.join(",")));
        for node in Vec::from_iter(program.expressions()).into_iter().rev() {
            let (first, last) = (node.children().next(), node.children().last());
            let Some((first, last)) = first.zip(last) else { continue };
            edit = match (node.kind(), place(last.text())) {
                (FIELD_EXPR, Some(_)) if types.len() == 1 => {
                    edit.replace(first.end()..node.end(), "")
                }
                (FIELD_EXPR, Some(at)) => edit.replace(last.span(), at.to_string()),
                (CALL_EXPR, _) if first.text() == owner => edit.replace(first.span(), ""),
                (RECORD_EXPR, _) if first.text() == owner => {
                    let mut given = Vec::from_iter(last.children());
                    given.sort_by_key(|it| place(it.children().next().unwrap_or(*it).text()));
                    let values =
                        given.iter().filter_map(|it| Some(edit.applied_to(it.operands().next()?)));
                    let tuple = format!("({})", Vec::from_iter(values).join(","));
                    edit.replace(node.span(), tuple)
                }
                _ => edit,
            };
        }
        Some(edit)
    }));
}

fn enum_to_numbers(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.all(ENUM).filter_map(|item| {
        let owner = item.child(NAME)?.text();
        let mut edit = Edit::new(item.span(), format!("type {owner}=u8;"));
        for (number, variant) in item.child(VARIANT_LIST)?.children().enumerate() {
            for path in members(program, owner, variant.text()) {
                let arm = path.ancestors().nth(1).filter(|_| path.is_in(PATH_PAT));
                let is_last =
                    arm.is_some_and(|it| it.kind() == MATCH_ARM && it.next_sibling().is_none());
                edit = edit
                    .replace(path.span(), if is_last { "_".into() } else { number.to_string() });
            }
        }
        Some(edit)
    }));
}
