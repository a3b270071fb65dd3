//! What functions return, which need not allow for illegal input.

use ra_ap_parser::SyntaxKind::{self, *};

use super::functions::functions;
use super::{Edit, Program, Rewrite};
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = &[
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
];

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
fn own(item: Node, kind: SyntaxKind) -> impl Iterator<Item = Node> {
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
