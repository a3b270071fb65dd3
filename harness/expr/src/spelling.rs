//! Expressions as text, with no bracket or space to spare.

use super::Variable;
use super::operator::{Operator, Precedence};

#[derive(Clone)]
pub struct Spelling {
    text: String,
    precedence: Precedence,
    /// `n as u8<<1` does not parse: the `<` would open the type's arguments.
    ends_in_type: bool,
}

impl Spelling {
    pub fn atom(text: impl ToString) -> Self {
        Self { text: text.to_string(), precedence: Precedence::Postfix, ends_in_type: false }
    }

    pub fn variable(Variable { name, precedence, .. }: &Variable) -> Self {
        Self { precedence: *precedence, ..Self::atom(name) }
    }

    /// `table[index]`.
    pub fn element(table: &str, index: Self) -> Self {
        Self::atom(format!("{table}[{}]", index.text))
    }

    /// A unary operator has only `left`.
    pub fn operation(operator: Operator, left: Self, right: Option<Self>) -> Self {
        let is_ambiguous = left.ends_in_type && operator == Operator::Shl;
        let left = left
            .within(if is_ambiguous { Precedence::Postfix } else { operator.left_precedence() })
            .text;
        let right = right.map(|right| right.within(operator.right_precedence()));
        let mut ends_in_type = right.as_ref().is_some_and(|right| right.ends_in_type);
        let symbol = operator.symbol();
        let may_swap = operator.commutes() || operator.precedence() == Precedence::Comparison;
        let is_literal = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let text = match (operator, right.map(|right| right.text)) {
            (Operator::Cast(target), _) => {
                ends_in_type = true;
                format!("{left}{}as {target}", if left.ends_with([')', ']']) { "" } else { " " })
            }
            (Operator::Call(_), argument) => {
                ends_in_type = false;
                format!("{left}.{symbol}({})", argument.unwrap_or_default())
            }
            (_, None) => format!("{symbol}{left}"),
            // `n<5` reads better than `5>n`, and a digit cannot fuse with `<` as a minus would.
            (_, Some(right))
                if may_swap && !ends_in_type && is_literal(&left) && !is_literal(&right) =>
            {
                format!("{right}{}{left}", symbol.replace('>', "<"))
            }
            (_, Some(right)) => format!("{left}{symbol}{right}"),
        };
        Self { text, precedence: operator.precedence(), ends_in_type }
    }

    fn within(self, loosest: Precedence) -> Self {
        if self.precedence < loosest { Self::atom(format!("({})", self.text)) } else { self }
    }

    /// The text, in brackets if it binds more loosely than `loosest`.
    pub fn binding(self, loosest: Precedence) -> String {
        self.within(loosest).text
    }
}
