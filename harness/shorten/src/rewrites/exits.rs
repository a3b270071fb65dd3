//! Where the value of a function or a block comes from.

use ra_ap_parser::SyntaxKind::{self, *};

use crate::edit::Edit;
use crate::syntax::Node;

/// The expressions whose value can become that of `node`.
pub fn outcomes(node: Node) -> Vec<Node> {
    match node.kind() {
        BLOCK_EXPR => node
            .children()
            .last()
            .filter(|last| last.is_expression())
            .map(outcomes)
            .unwrap_or_default(),
        PAREN_EXPR => outcomes(node.bare()),
        IF_EXPR => node.operands().skip(1).flat_map(outcomes).collect(),
        MATCH_EXPR => {
            let arms = node.child(MATCH_ARM_LIST).into_iter().flat_map(Node::children);
            arms.filter_map(|arm| arm.operands().last()).flat_map(outcomes).collect()
        }
        _ => vec![node],
    }
}

/// The nodes of one kind in a function, leaving out those of its closures and inner functions.
pub fn own(item: Node, kind: SyntaxKind) -> impl Iterator<Item = Node> {
    let owner = |node: &Node<'_>| {
        node.ancestors().find(|up| matches!(up.kind(), FN | CLOSURE_EXPR)).map(|up| up.index)
    };
    item.subtree().filter(move |node| node.kind() == kind && owner(node) == Some(item.index))
}

/// Everything that a function or a closure can return.
pub fn results(item: Node) -> Vec<Node> {
    let returned = own(item, RETURN_EXPR).flat_map(Node::operands);
    item.operands().last().into_iter().chain(returned).flat_map(outcomes).collect()
}

pub fn unwrap_questions(item: Node) -> Edit {
    let marks = own(item, TRY_EXPR).map(|node| node.end() - 1..node.end());
    Edit::default().replace_all(marks, ".unwrap()")
}
