//! Functions that std already has, from `library.txt`.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;
use crate::template::fill;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.15 known_function: "fn g(m:i32,n:i32)->i32{if n<1{m}else{g(n,m%n)}}g(c,b)"
        => "fn g(m:i32,n:i32)->i32{(1..=m+n).rfind(|by|m%by+n%by<1).unwrap()}g(c,b)";
};

/// The types and the body of each entry.
pub fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("library.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" | "))
}

fn letter(of: &str) -> char {
    match of.matches(['[', '<']).count() {
        0 if of.contains("str") || of == "String" => 's',
        0 if of == "bool" => 'b',
        0 => 'n',
        1 => 'l',
        _ => 'g',
    }
}

fn known_function(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let mut replace = |function: Node, parameters: String, returned: Option<char>| {
        let names = function.list().into_iter().filter_map(|it| it.pattern()?.child(NAME));
        let names = Vec::from_iter(['a', 'b'].into_iter().zip(names.map(Node::text)));
        let types = returned
            .filter(|_| names.len() == parameters.len())
            .map(|it| format!("{parameters} {it}"));
        let bodies = entries().filter(|(own, _)| Some(*own) == types.as_deref());
        edits.extend(bodies.filter_map(|(_, body)| {
            Some(Edit::swap(function.operands().last()?, fill(body, &names)))
        }));
    };
    let stated = |node: Node| node.annotation().map(|it| letter(it.text()));
    for item in program.all(FN) {
        replace(
            item,
            item.list().into_iter().filter_map(stated).collect(),
            item.child(RET_TYPE).and_then(stated),
        );
    }
    let answer = program.all(CLOSURE_EXPR).find(|it| it.is_in(MACRO_STMTS));
    if let Some((closure, signature)) = answer.zip(program.signature.as_ref()) {
        let parameters = signature.parameters.iter().map(|it| letter(&it.to_string()));
        replace(
            closure,
            parameters.collect(),
            signature.returned.as_ref().map(|it| letter(&it.to_string())),
        );
    }
}
