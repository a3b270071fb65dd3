//! The steps that keep a program's meaning, taken without asking the verifier about each.

use ra_ap_parser::SyntaxKind::*;

use super::brackets::{is_chained_comparison, is_redundant};
use super::edit::Edit;
use super::names::{Binding, Role};
use super::parsed::ParsedSource;
use crate::syntax::Node;

/// Attributes that cannot change what a program prints.
#[rustfmt::skip]
const INERT_ATTRIBUTES: [&str; 12] = [
    "allow", "cold", "deny", "deprecated", "doc", "expect", "forbid", "inline", "must_use",
    "rustfmt", "track_caller", "warn",
];

/// What becomes of `allow` and `no_main`, without which a few programs do not build.
#[derive(Clone, Copy, PartialEq)]
pub enum Lints {
    Drop,
    Keep,
}

/// Tidying settles in a few passes; this many mean that two steps undo each other.
const MOST_PASSES: usize = 24;

/// The source without comments, tests, inert attributes, needless `pub`s and trailing commas.
pub fn strip(source: &str, lints: Lints) -> Option<ParsedSource> {
    let program = ParsedSource::parse(source)?;
    let mut edit = Edit::default();
    for attribute in program.all(ATTR) {
        let name = attribute.inside().split(['(', '=', ':']).next().unwrap_or_default();
        if matches!(attribute.inside(), "test" | "cfg(test)") {
            edit = edit.replace(attribute.parent()?.span(), "");
        } else if INERT_ATTRIBUTES.contains(&name) && (name != "allow" || lints == Lints::Drop) {
            edit = edit.replace(attribute.span(), "");
        }
    }
    if lints == Lints::Drop {
        edit = edit.and(&ordinary_main(&program).unwrap_or_default());
    }
    if program.all(MODULE).all(|module| module.child(ATTR).is_some()) {
        edit = edit.replace_all(program.all(VISIBILITY).map(Node::span), " ");
    }
    for list in program.nodes().filter(|list| has_spare_comma(*list)) {
        edit = edit.replace(list.end() - 2..list.end() - 1, "");
    }
    ParsedSource::parse(&edit.splice(program.source()))
}

/// The `main` that `#![no_main]` exports, as the usual one.
fn ordinary_main(program: &ParsedSource) -> Option<Edit> {
    let attribute = program.all(ATTR).find(|attribute| attribute.inside() == "no_main")?;
    let main =
        program.all(FN).find(|it| it.child(NAME).is_some_and(|name| name.text() == "main"))?;
    let body = main.child(BLOCK_EXPR)?;
    let (open, close) = if main.child(RET_TYPE).is_some() { ("{(||", ")();}") } else { ("", "") };
    let head = Edit::new(main.start()..body.start(), format!("fn main(){open}"));
    Some(head.insert(body.end(), close).replace(attribute.span(), ""))
}

fn has_spare_comma(list: Node) -> bool {
    let is_list = match list.kind() {
        TUPLE_EXPR | TUPLE_PAT | TUPLE_TYPE => list.children().count() > 1,
        ARG_LIST | PARAM_LIST | ARRAY_EXPR | MATCH_ARM_LIST | VARIANT_LIST | USE_TREE_LIST => true,
        kind => matches!(kind, RECORD_FIELD_LIST | RECORD_EXPR_FIELD_LIST),
    };
    is_list && [",)", ",]", ",}"].iter().any(|end| list.text().ends_with(end))
}

/// Removes needless parentheses and unused functions and constants, so that no rewrite has to.
pub fn tidy(program: ParsedSource) -> Option<ParsedSource> {
    tidy_with(program, |_| Edit::default())
}

/// The same, together with other steps, until nothing changes.
pub fn tidy_with(
    mut program: ParsedSource,
    steps: fn(&ParsedSource) -> Edit,
) -> Option<ParsedSource> {
    for _ in 0..MOST_PASSES {
        let mut edit = Edit::default();
        for brackets in program.all(PAREN_EXPR).filter(|brackets| is_redundant(*brackets)) {
            let (start, end) = (brackets.start(), brackets.end());
            edit = edit.replace(start..start + 1, "").replace(end - 1..end, "");
        }
        for binding in program.bindings().filter(|binding| is_dead(&program, binding)) {
            edit = edit.replace(program.declaration(binding).span(), "");
        }
        if edit.splices.is_empty() {
            edit = steps(&program);
        }
        if edit.splices.is_empty() {
            let is_valid = !program.nodes().any(is_chained_comparison);
            return is_valid.then_some(program);
        }
        program = ParsedSource::parse(&edit.splice(program.source()))?;
    }
    None
}

fn is_dead(program: &ParsedSource, binding: &Binding) -> bool {
    let item = program.declaration(binding);
    let is_unused = !binding.pinned && binding.uses.iter().all(|at| item.covers(at));
    binding.role != Role::Variable && is_unused && item.child(ATTR).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied(source: &str) -> String {
        tidy(strip(source, Lints::Drop).unwrap()).unwrap().source().to_owned()
    }

    #[test]
    fn comments_tests_and_inert_attributes_go() {
        let source = "//! Doc.\n#![allow(unused)]\n#[derive(Debug)] pub struct S;\n\
            #[inline] fn main() { f(1, (2,),); }\n#[cfg(test)] mod tests { #[test] fn t() {} }";
        assert_eq!(tidied(source), "#[derive(Debug)]struct S;fn main(){f(1,(2,));}");
    }

    #[test]
    fn unused_items_go_with_those_that_only_they_use() {
        assert_eq!(
            tidied("const N:u8=1;fn g(){g();N;}fn h(){}fn main(){h()}"),
            "fn h(){}fn main(){h()}"
        );
    }

    #[test]
    fn needless_parentheses_go() {
        assert_eq!(tidied("x=((a*b))+((c+d))*(-e)-(f(g)as u8)"), "x=a*b+(c+d)*-e-f(g)as u8");
        assert_eq!(tidied("for i in(0..(n)){(if(a<b){c})}"), "for i in 0..n{if a<b{c}}");
    }

    #[test]
    fn needed_parentheses_stay() {
        for source in [
            "a-(b-c)",
            "(a<b)==c",
            "(-a).abs()",
            "(a+b as u8)<c",
            "(a.f)()",
            "({a})-b",
            "(if a{b}else{c})as u8",
            "if a==(P{x:1}){}",
            "if let true=(a||b){}",
            "(|a|a)(1)",
        ] {
            assert_eq!(tidied(source), source);
        }
    }
}
