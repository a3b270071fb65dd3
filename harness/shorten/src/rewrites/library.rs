//! What std already has, from `library.txt`, in place of a function with the same types.

use std::sync::LazyLock;

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;
use crate::template::{alternatives, fill};

pub const REWRITES: &[Rewrite] = rewrites! {
    0.15 known_function: "fn g(m:i32,n:i32)->i32{if n<1{m}else{g(n,m%n)}}g(c,b)"
        => "fn g(m:i32,n:i32)->i32{(1..=m+n).rfind(|by|m%by+n%by<1).unwrap()}g(c,b)";
};

/// One line of the library. Each type is a letter.
pub struct Stage {
    pub takes: &'static str,
    pub gives: char,
    pub body: String,
}

pub static STAGES: LazyLock<Vec<Stage>> = LazyLock::new(|| {
    let lines = include_str!("library.txt").lines().filter(|line| !line.starts_with('#'));
    let stages = lines.filter_map(|line| line.split_once(" | ")).flat_map(|(types, bodies)| {
        let (takes, gives) = (&types[..types.len() - 2], types.chars().last().expect(types));
        alternatives(bodies).into_iter().map(move |body| Stage { takes, gives, body })
    });
    stages.collect()
});

pub fn letter(of: &str) -> char {
    match of.matches(['[', '<']).count() {
        0 if of.contains("str") || of == "String" => 's',
        0 if of == "bool" => 'b',
        0 => 'n',
        1 => 'l',
        _ => 'g',
    }
}

fn known_function(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let stated = |node: Node| node.annotation().map(|it| letter(it.text()));
    for item in program.all(FN) {
        let names = item.list().into_iter().filter_map(|it| it.pattern()?.child(NAME));
        let names = Vec::from_iter(['a', 'b'].into_iter().zip(names.map(Node::text)));
        let takes = String::from_iter(item.list().into_iter().filter_map(stated));
        let gives = item.child(RET_TYPE).and_then(stated).filter(|_| names.len() == takes.len());
        let stages = STAGES.iter().filter(|it| it.takes == takes && Some(it.gives) == gives);
        let body = item.operands().last();
        edits.extend(stages.filter_map(|it| Some(Edit::swap(body?, fill(&it.body, &names)))));
    }
}
