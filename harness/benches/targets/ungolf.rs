//! Undoes the mechanical part of golfing, to see whether `golf shorten` can do it again.

use golf_harness::syntax::{Kind, Node, Span, Tree, captures, code_tokens};
use ra_ap_parser::SyntaxKind::*;

/// `i32` comes first because it is what rustc picks where nothing else decides.
const TYPES: [&str; 9] = ["i32", "u8", "usize", "u64", "u128", "i64", "u32", "i8", "i128"];

type Change = (Span, String);

/// `compiles` finds the types, by trying them.
pub fn ungolf(source: &str, compiles: &dyn Fn(&str) -> bool) -> String {
    let source = with_println(&with_brackets(source));
    with_long_names(&with_constants(&with_types(&source, compiles), compiles))
}

fn parse(source: &str) -> Tree {
    Tree::parse(source, &code_tokens(source)).expect("a shipped answer parses")
}

fn apply(source: &str, mut changes: Vec<Change>) -> String {
    changes.sort_by_key(|(span, _)| (span.start, span.end));
    let mut changed = source.to_owned();
    changes.into_iter().rev().for_each(|(span, text)| changed.replace_range(span, &text));
    changed
}

fn insertion(at: usize, text: &str) -> Change {
    (at..at, text.into())
}

/// Around every operation that is an operand.
fn with_brackets(source: &str) -> String {
    let tree = parse(source);
    let is_operand = |node: &Node| {
        matches!(node.kind(), BIN_EXPR | CAST_EXPR | PREFIX_EXPR)
            && node.is_in(BIN_EXPR)
            && node.subtree().all(|part| part.kind() != LET_EXPR)
    };
    let operands = tree.root().subtree().filter(is_operand);
    apply(
        source,
        operands.flat_map(|n| [insertion(n.start(), "("), insertion(n.end(), ")")]).collect(),
    )
}

fn with_println(source: &str) -> String {
    let (tree, mut changes) = (parse(source), Vec::new());
    for call in tree.root().subtree().filter(|node| matches!(node.kind(), CALL_EXPR | BLOCK_EXPR)) {
        let Some(string) = call.subtree().find(|node| node.kind() == LITERAL) else { continue };
        if call.text().starts_with("print!") && string.text().ends_with("\n\"") {
            let is_ended = call.kind() == BLOCK_EXPR && !call.after().starts_with(['}', ';']);
            let close = if is_ended && call.is_in(EXPR_STMT) { ");" } else { ")" };
            changes.push((call.start()..string.start(), "println!(".into()));
            changes.push((string.end() - 2..string.end() - 1, String::new()));
            changes.push((call.end() - 1..call.end(), close.into()));
        }
    }
    apply(source, changes)
}

/// On each variable of a `let` and each parameter of a closure, where one of a few types fits.
fn with_types(source: &str, compiles: &dyn Fn(&str) -> bool) -> String {
    let (tree, mut changes) = (parse(source), Vec::new());
    let holders = tree.root().subtree().filter(|node| matches!(node.kind(), LET_STMT | PARAM));
    for pattern in holders.filter(|node| node.annotation().is_none()).filter_map(Node::pattern) {
        let shapes = ["T", "Vec<T>", "(T,T)", "[T;3]", "&mut[T;3]"];
        let types = shapes.iter().flat_map(|shape| TYPES.map(|of| shape.replace('T', of)));
        let annotations =
            types.chain(["&str".into()]).map(|of| insertion(pattern.end(), &format!(": {of} ")));
        let fits = |change: &Change| {
            compiles(&apply(source, [&changes[..], std::slice::from_ref(change)].concat()))
        };
        let found = annotations.into_iter().find(fits);
        changes.extend(found);
    }
    apply(source, changes)
}

/// For each number above 1.
fn with_constants(source: &str, compiles: &dyn Fn(&str) -> bool) -> String {
    let (tree, mut changes) = (parse(source), Vec::new());
    let is_large =
        |node: &Node| node.is_expression() && node.text().parse::<u128>().is_ok_and(|n| n > 1);
    for (number, literal) in tree.root().subtree().filter(is_large).enumerate() {
        let named = |of| {
            let item = format!("const MAGIC_{number}: {of} = {};\n", literal.text());
            [insertion(0, &item), (literal.span(), format!(" MAGIC_{number} "))]
        };
        let fits = |change: &[Change; 2]| compiles(&apply(source, [&changes[..], change].concat()));
        let found = TYPES.map(named).into_iter().find(fits);
        changes.extend(found.into_iter().flatten());
    }
    apply(source, changes)
}

/// For every one-letter name but `f`, which a function form may call.
fn with_long_names(source: &str) -> String {
    let tokens = code_tokens(source);
    let names = tokens.iter().filter(|token| token.kind == Kind::Name).map(|t| t.start..t.end());
    let letters =
        names.chain(captures(&tokens)).filter(|at| at.len() == 1 && &source[at.clone()] != "f");
    apply(source, letters.map(|at| insertion(at.start, "the_value_")).collect())
}
