//! Which parentheses the grammar needs.

use golf_expr::Precedence;
use ra_ap_parser::SyntaxKind::*;

use crate::syntax::Node;

/// Binary operators, loosest first.
const LEVELS: [&[&str]; 11] = [
    &["=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>="],
    &["..", "..="],
    &["||"],
    &["&&"],
    &["==", "!=", "<", ">", "<=", ">="],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
pub const ASSIGNMENT: usize = 0;
const RANGE: usize = 1;
pub const COMPARISON: usize = 4;
pub const PRODUCT: usize = LEVELS.len() - 1;
const CAST: usize = LEVELS.len();
const PREFIX: usize = CAST + 1;
const POSTFIX: usize = PREFIX + 1;

/// How tightly a binary operator binds.
pub fn level(operator: &str) -> Option<usize> {
    LEVELS.iter().position(|operators| operators.contains(&operator))
}

pub fn opposite_comparison(operator: &str) -> Option<&'static str> {
    let pairs = [("<", ">="), (">", "<="), ("==", "!=")];
    let both_ways = pairs.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    both_ways.into_iter().find(|(one, _)| *one == operator).map(|(_, other)| other)
}

pub fn tightness(expression: Node) -> usize {
    match expression.kind() {
        CLOSURE_EXPR | RETURN_EXPR | BREAK_EXPR => ASSIGNMENT,
        RANGE_EXPR => RANGE,
        LET_EXPR => COMPARISON,
        BIN_EXPR => expression.binary().and_then(|(_, op, _)| level(op)).unwrap_or(ASSIGNMENT),
        CAST_EXPR => CAST,
        PREFIX_EXPR | REF_EXPR => PREFIX,
        _ => POSTFIX,
    }
}

/// The least tightness that an expression in this place may have.
pub fn demanded(place: Node, parent: Node) -> usize {
    let is_first = place.start() == parent.start();
    match parent.kind() {
        BIN_EXPR => match tightness(parent) {
            ASSIGNMENT => ASSIGNMENT + usize::from(is_first),
            COMPARISON => COMPARISON + 1,
            level => level + usize::from(!is_first),
        },
        RANGE_EXPR => RANGE + 1,
        LET_EXPR => COMPARISON,
        CAST_EXPR | PREFIX_EXPR | REF_EXPR => tightness(parent),
        CALL_EXPR | METHOD_CALL_EXPR | FIELD_EXPR | INDEX_EXPR | TRY_EXPR if is_first => POSTFIX,
        _ => ASSIGNMENT,
    }
}

/// The same, in the terms of the expression search.
pub fn precedence_demanded(place: Node) -> Precedence {
    use Precedence::*;
    let levels =
        [OrElse, AndAlso, Comparison, BitOr, BitXor, BitAnd, Shift, Sum, Product, Cast, Unary];
    let level = place.parent().map_or(ASSIGNMENT, |parent| demanded(place, parent));
    levels.get(level.saturating_sub(RANGE + 1)).copied().unwrap_or(Postfix)
}

/// Whether these parentheses can go, even if all others of which that is true go too.
pub fn is_redundant(brackets: Node) -> bool {
    let Some(parent) = brackets.parent().filter(|parent| parent.kind() != PAREN_EXPR) else {
        return true;
    };
    let inner = brackets.bare();
    let is_delimited = matches!(parent.kind(), ARG_LIST | LET_STMT | BLOCK_EXPR | EXPR_STMT);
    tightness(inner) >= demanded(brackets, parent)
        && !(inner.kind() == FIELD_EXPR && parent.kind() == CALL_EXPR)
        && (is_delimited || inner.subtree().all(|node| node.kind() != RECORD_EXPR))
        && !would_open_generics(brackets)
        && !would_end_statement(brackets)
}

/// `a as u8<b` reads as the type `u8<b`.
fn would_open_generics(brackets: Node) -> bool {
    let mut last = brackets.bare();
    while matches!(last.kind(), BIN_EXPR | RANGE_EXPR) {
        let Some(operand) = last.operands().last() else { break };
        last = operand.bare();
    }
    let after = brackets.after();
    last.kind() == CAST_EXPR && after.starts_with('<') && !after.starts_with("<=")
}

/// A statement that begins with a block ends with that block: `{a}-b` is two statements.
fn would_end_statement(brackets: Node) -> bool {
    let mut first = brackets.bare();
    while let Some(operand) = first.operands().next().filter(|o| o.start() == first.start()) {
        first = operand.bare();
    }
    let is_block = matches!(first.kind(), BLOCK_EXPR | IF_EXPR | MATCH_EXPR | LOOP_EXPR);
    let begins_statement = |node: Node| {
        let is_whole = node.span() == brackets.span() || node.operands().eq([brackets]);
        let is_alone = first == brackets.bare() && is_whole && node.kind() != CAST_EXPR;
        node.start() == brackets.start()
            && (node.is_statement() || node.is_in(MATCH_ARM))
            && !is_alone
    };
    is_block && [brackets].into_iter().chain(brackets.ancestors()).any(begins_statement)
}

/// The parser accepts `a<b<c`, which rustc does not.
pub fn is_chained_comparison(node: Node) -> bool {
    let compares = |node: Node| node.kind() == BIN_EXPR && tightness(node) == COMPARISON;
    compares(node) && node.operands().any(compares)
}
