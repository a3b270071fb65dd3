//! What functions return, which need not allow for illegal input.

use ra_ap_parser::SyntaxKind::*;

use super::exits::{results, unwrap_questions};
use super::functions::functions;
use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.5 drop_result: "fn g()->u8{f(1);0}g();" => "fn g(){f(1);}g();";
    0.7 never_fail: r#"fn g()->Option<u8>{Some("1".parse().ok()?)}g().unwrap()"#
        => r#"fn g()->u8{"1".parse().ok().unwrap()}g()"#;
    0.6 unwrap_by_loop: "let n=v.iter().next().unwrap()+1;f(n);"
        => "for some0 in v.iter().next(){let n=some0+1;f(n);}";
};

fn drop_result(program: &ParsedSource, edits: &mut Vec<Edit>) {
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
fn never_fail(program: &ParsedSource, edits: &mut Vec<Edit>) {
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
        edit = results(function.item).into_iter().fold(edit, unwrapped);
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

/// Adds what makes an `Option` or `Result` give its contents.
fn unwrapped(edit: Edit, value: Node) -> Edit {
    let callee = value.child(PATH_EXPR).filter(|_| value.kind() == CALL_EXPR).unwrap_or(value);
    match callee.text() {
        "Ok" | "Some" | "Ok::<_,()>" => edit.replace(callee.span(), ""),
        "Err" | "None" => edit.replace(value.span(), "panic!()"),
        "panic!" | "todo!" | "loop{}" => edit,
        _ => edit.insert(value.end(), ".unwrap()"),
    }
}

/// A loop opens an `Option`, and takes the first item of an iterator that has only one.
fn unwrap_by_loop(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let name = program.fresh_name("some");
    for call in program.all(METHOD_CALL_EXPR) {
        let Some((option, holder)) =
            call.receiver(&["unwrap"]).zip(call.ancestors().find(|up| up.is_statement()))
        else {
            continue;
        };
        let end = holder.parent().and_then(|block| block.children().last()).unwrap_or(holder).end();
        for items in option.receiver(&["next"]).into_iter().chain([option]) {
            let head = format!("for {name} in {}{{", items.grouped());
            edits.push(Edit::swap(call, &name).insert(holder.start(), head).insert(end, "}"));
        }
    }
}
