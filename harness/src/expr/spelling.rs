//! Expressions as text, with no bracket or space to spare.

use super::operator::{Operator, Precedence};

pub struct Spelling {
    text: String,
    precedence: Precedence,
}

impl Spelling {
    pub fn atom(text: impl ToString) -> Self {
        Self { text: text.to_string(), precedence: Precedence::Unary }
    }

    /// A unary operator has only `left`.
    pub fn operation(operator: Operator, left: Self, right: Option<Self>) -> Self {
        let left = left.binding(operator.left_precedence());
        let right = right.map(|right| right.binding(operator.right_precedence()));
        let symbol = operator.symbol();
        let may_swap = operator.commutes() || operator.precedence() == Precedence::Comparison;
        let is_literal = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let text = match right {
            None => format!("{symbol}{left}"),
            // `n<5` reads better than `5>n`, and a digit cannot fuse with `<` as a minus would.
            Some(right) if may_swap && is_literal(&left) && !is_literal(&right) => {
                format!("{right}{}{left}", symbol.replace('>', "<"))
            }
            Some(right) => format!("{left}{symbol}{right}"),
        };
        Self { text, precedence: operator.precedence() }
    }

    /// The text, in brackets if it binds more loosely than `loosest`.
    pub fn binding(self, loosest: Precedence) -> String {
        if self.precedence < loosest { format!("({})", self.text) } else { self.text }
    }
}
