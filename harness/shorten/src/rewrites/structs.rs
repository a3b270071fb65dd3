//! Structs, enums and methods as tuples, numbers and functions, and all outside modules.

use std::collections::HashMap;

use golf_judge::tokens::{Kind, code_tokens};
use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use super::types::expand;
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 unwrap_newtype: "struct P(i32);let w:P=P(a);w.0" => "type P=i32;let w:P=a;w";
    0.5 struct_to_tuple: "struct P{x:u8,y:i8}P{y:1,x:2}.y" => "type P=(u8,i8);(2,1).1";
    0.7 enum_to_numbers: "enum E{A,B}let w:E=E::B;w as u8" => "let w:u8=1;w as u8";
    0.7 free_methods: "struct S(u8);impl S{fn g(&self)->u8{self.0}}S(1).g()"
        => "struct S(u8);fn g(this:&S)->u8{this.0}g(&S(1))";
    0.8 dissolve_module: "mod m{pub fn g(){}}m::g()" => "pub fn g(){}g()";
};

fn unwrap_newtype(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for item in program.all(STRUCT) {
        let Some((name, fields)) = item.child(NAME).zip(item.child(TUPLE_FIELD_LIST)) else {
            continue;
        };
        let name = name.text();
        let is_single = fields.children().count() == 1;
        let inner = if is_single { fields.inside() } else { fields.text() };
        let mut edit = Edit::new(item.span(), format!("type {name}={inner};"));
        let built =
            program.occurrences(name).filter(|at| program.source()[at.end..].starts_with('('));
        edit = edit.replace_all(built, " ");
        for field in program.all(FIELD_EXPR).filter(|f| is_single && f.text().ends_with(".0")) {
            edit = edit.replace(field.end() - 2..field.end(), "");
        }
        edits.push(edit);
    }
}

fn struct_to_tuple(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.all(STRUCT).filter_map(|item| as_tuple(program, item)));
}

fn as_tuple(program: &ParsedSource, item: Node) -> Option<Edit> {
    let name = item.child(NAME)?.text();
    let fields = item.child(RECORD_FIELD_LIST)?.children();
    let fields = fields.map(|field| Some((field.child(NAME)?.text(), field.annotation()?.text())));
    let (fields, types): (Vec<_>, Vec<_>) = fields.collect::<Option<_>>()?;
    let mut edit = Edit::new(item.span(), format!("type {name}=({});", types.join(",")));
    for member in program.all(FIELD_EXPR).filter_map(|access| access.child(NAME_REF)) {
        if let Some(position) = fields.iter().position(|field| *field == member.text()) {
            edit = edit.replace_all([member.span()], &position.to_string());
        }
    }
    let is_ours = |record: &Node| record.child(PATH).is_some_and(|path| path.text() == name);
    for record in program.all(RECORD_EXPR).chain(program.all(RECORD_PAT)).filter(is_ours) {
        let given = record.children().last()?;
        let value = |field: &&str| {
            let names_it = |entry: &Node| {
                code_tokens(entry.text()).iter().find(|t| t.kind == Kind::Name).map(|t| t.text)
                    == Some(field)
            };
            let value = given.children().find(names_it).and_then(|entry| entry.children().last());
            value.map_or("_".to_owned(), |value| edit.splice_within(program.source(), value.span()))
        };
        let values: Vec<_> = fields.iter().map(value).collect();
        edit = edit.replace(record.span(), format!("({})", values.join(",")));
    }
    Some(edit)
}

fn enum_to_numbers(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for item in program.all(ENUM) {
        let Some((name, variants)) = item.child(NAME).zip(item.child(VARIANT_LIST)) else {
            continue;
        };
        let mut edit = Edit::delete(item.span());
        for (number, variant) in variants.children().enumerate() {
            let path = format!("{}::{}", name.text(), variant.text());
            let uses = program.all(PATH).filter(|node| node.text() == path).map(Node::span);
            edit = edit.replace_all(uses, &format!(" {number} "));
        }
        edits.push(expand(program, edit, item, name.text(), "u8"));
    }
}

/// Turns a type's methods into free functions, which the other rewrites understand.
fn free_methods(program: &ParsedSource, edits: &mut Vec<Edit>) {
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

fn dissolve_module(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for module in program.all(MODULE) {
        let Some((name, items)) = module.child(NAME).zip(module.child(ITEM_LIST)) else { continue };
        let mut edit = Edit::delete(module.start()..items.start() + 1)
            .replace(items.end() - 1..items.end(), "");
        let leads_here = |path: &Node| {
            path.text().trim_start_matches("crate::") == name.text()
                || path.text() == "super" && module.covers(&path.span())
        };
        for path in
            program.all(PATH).filter(leads_here).filter(|path| path.after().starts_with("::"))
        {
            let import = path.ancestors().find(|up| up.kind() == USE);
            edit = edit.replace(import.map_or(path.start()..path.end() + 2, Node::span), "");
        }
        edits.push(edit);
    }
}
