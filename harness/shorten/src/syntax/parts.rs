//! The parts of common constructs.

use ra_ap_parser::SyntaxKind::*;

use super::node::Node;

/// Methods that change their receiver, and give nothing back.
const COMMANDS: [&str; 12] = [
    "push",
    "push_str",
    "push_back",
    "push_front",
    "extend",
    "sort",
    "sort_unstable",
    "reverse",
    "clear",
    "truncate",
    "retain",
    "dedup",
];
/// Methods that change their receiver, and may give something back.
const CHANGES: [&str; 10] =
    ["next", "nth", "pop", "pop_front", "pop_back", "insert", "remove", "drain", "entry", "swap"];

impl<'a> Node<'a> {
    /// A method call's receiver, name and arguments.
    pub(crate) fn method(self) -> Option<(Self, &'a str, Vec<Self>)> {
        let call = Some(self.bare()).filter(|call| call.kind() == METHOD_CALL_EXPR)?;
        Some((call.operands().next()?.bare(), call.child(NAME_REF)?.text(), call.list()))
    }

    /// The receiver, if this calls one of these methods.
    pub(crate) fn receiver(self, names: &[&str]) -> Option<Self> {
        self.method().filter(|(_, name, _)| names.contains(name)).map(|(receiver, ..)| receiver)
    }

    /// The expression without any calls of these methods at its end, and without a leading `&`.
    pub(crate) fn before(self, names: &[&str]) -> Self {
        let borrowed = self.bare().operands().next().filter(|_| self.bare().kind() == REF_EXPR);
        borrowed.or(self.receiver(names)).map_or(self.bare(), |inner| inner.before(names))
    }

    /// The value that a cast converts. Any other expression is its own.
    pub(crate) fn uncast(self) -> Self {
        self.operands().next().filter(|_| self.kind() == CAST_EXPR).unwrap_or(self)
    }

    /// An assignment's target, operator and value. The operator of `a+=b` is `+`.
    pub(crate) fn assignment(self) -> Option<(Self, &'a str, Self)> {
        let (target, operator, value) = self.action().binary()?;
        let combining = operator.strip_suffix('=')?;
        (!matches!(combining, "=" | "!" | "<" | ">")).then_some((target, combining, value))
    }

    /// The pattern and the value of a `let` with no type and no `else`.
    pub(crate) fn plain_let(self) -> Option<(Self, Self)> {
        let is_plain = self.kind() == LET_STMT && self.children().count() == 2;
        self.pattern().zip(self.operands().next()).filter(|_| is_plain)
    }

    /// A statement's expression.
    pub(crate) fn action(self) -> Self {
        self.operands().next().filter(|_| self.kind() == EXPR_STMT).unwrap_or(self)
    }

    /// The statement that consists of this expression.
    pub(crate) fn statement(self) -> Option<Self> {
        let whole = self.parent().filter(|up| up.kind() == EXPR_STMT).unwrap_or(self);
        whole.is_statement().then_some(whole)
    }

    /// A block's statements. Any other expression counts as a block of itself.
    pub(crate) fn statements(self) -> Vec<Self> {
        if self.is_block() { self.children().collect() } else { vec![self] }
    }

    /// The expression of a block that holds nothing else.
    pub(crate) fn only(self) -> Option<Self> {
        match self.statements()[..] {
            [only] => Some(only.action()).filter(|only| only.is_expression()),
            _ => None,
        }
    }

    pub(crate) fn next_sibling(self) -> Option<Self> {
        self.parent()?.children().find(|sibling| sibling.index > self.index)
    }

    pub(crate) fn previous_sibling(self) -> Option<Self> {
        self.parent()?.children().take_while(|sibling| *sibling != self).last()
    }

    /// The value of a decimal literal without a suffix.
    pub(crate) fn integer(self) -> Option<i128> {
        let text = self.bare().text();
        text.parse::<i64>().ok().map(i128::from)
    }

    /// Whether a variable of this name is read or written here.
    pub(crate) fn mentions(self, name: &str) -> bool {
        self.subtree().any(|node| node.kind() == PATH_EXPR && node.text() == name)
    }

    /// Whether control can leave from the middle.
    pub(crate) fn jumps(self) -> bool {
        self.subtree().any(|n| matches!(n.kind(), BREAK_EXPR | CONTINUE_EXPR | RETURN_EXPR))
    }

    /// Whether its value is certainly `()`, or it has none.
    pub(crate) fn is_unit(self) -> bool {
        match self.kind() {
            EXPR_STMT | LET_STMT | FOR_EXPR | WHILE_EXPR => true,
            BREAK_EXPR | CONTINUE_EXPR | RETURN_EXPR => true,
            BIN_EXPR => self.assignment().is_some(),
            BLOCK_EXPR => self.children().last().is_none_or(Self::is_unit),
            IF_EXPR => self.operands().count() == 2 || self.operands().skip(1).all(Self::is_unit),
            CALL_EXPR => self.text().starts_with("print!") || self.text().starts_with("println!"),
            _ => self.receiver(&COMMANDS).is_some(),
        }
    }

    /// Whether evaluating it seems to change nothing. A function is trusted if it takes a value.
    pub(crate) fn is_pure(self) -> bool {
        self.subtree().all(|node| match node.kind() {
            BIN_EXPR => node.assignment().is_none(),
            CALL_EXPR if node.text().starts_with("format!") => true,
            CALL_EXPR => !node.is_unit() && (!node.list().is_empty() || node.text().contains("::")),
            METHOD_CALL_EXPR => {
                let changed = node.receiver(&COMMANDS).or(node.receiver(&CHANGES));
                changed.is_none_or(|receiver| receiver.kind() == METHOD_CALL_EXPR)
            }
            REF_EXPR => !node.text().starts_with("&mut"),
            MACRO_EXPR | TRY_EXPR | BREAK_EXPR | CONTINUE_EXPR | RETURN_EXPR => false,
            _ => true,
        })
    }
}
