//! Integer expressions as sums of multiples, which makes like terms meet.

use golf_judge::tokens::{Kind, code_tokens};
use ra_ap_parser::SyntaxKind::*;

use super::brackets::{PRODUCT, tightness};
use crate::syntax::Node;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sum {
    /// Each term binds as tightly as a product, at least.
    terms: Vec<(i128, String)>,
    constant: i128,
}

impl From<i128> for Sum {
    fn from(constant: i128) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl Sum {
    /// One term, which binds at least as tightly as a product.
    pub fn named(term: &str) -> Self {
        Self { terms: vec![(1, term.into())], constant: 0 }
    }

    pub fn of(node: Node) -> Self {
        let node = node.bare();
        let whole = || match tightness(node) < PRODUCT {
            true => Self::named(&node.grouped()),
            false => Self::named(node.text()),
        };
        let is_small = |sum: &Self| {
            let numbers = sum.terms.iter().map(|(factor, _)| *factor).chain([sum.constant]);
            numbers.into_iter().all(|number| i64::try_from(number).is_ok())
        };
        Self::combined(node).filter(is_small).unwrap_or_else(whole)
    }

    fn combined(node: Node) -> Option<Self> {
        if let Some(number) = node.integer() {
            return Some(number.into());
        }
        if node.kind() == PREFIX_EXPR && node.text().starts_with('-') {
            return Some(Self::default().plus(-1, &Self::of(node.operands().next()?)));
        }
        let (left, operator, right) = node.binary()?;
        if !matches!(operator, "+" | "-" | "*" | "/" | "%") {
            return None;
        }
        let (left, right) = (Self::of(left), Self::of(right));
        match (left.value(), operator, right.value()) {
            (_, "+", _) => Some(left.plus(1, &right)),
            (_, "-", _) => Some(left.plus(-1, &right)),
            (Some(factor), "*", _) => Some(Self::default().plus(factor, &right)),
            (_, "*", Some(factor)) => Some(Self::default().plus(factor, &left)),
            (_, "/", Some(1)) => Some(left),
            (Some(left), "/", Some(right)) => Some(left.checked_div(right)?.into()),
            (Some(left), "%", Some(right)) => Some(left.checked_rem(right)?.into()),
            _ => None,
        }
    }

    /// This and a multiple of another.
    pub fn plus(mut self, times: i128, other: &Self) -> Self {
        self.constant = self.constant.saturating_add(times.saturating_mul(other.constant));
        for (factor, term) in &other.terms {
            let factor = times.saturating_mul(*factor);
            match self.terms.iter_mut().find(|(_, known)| known == term) {
                Some((known, _)) => *known = known.saturating_add(factor),
                None => self.terms.push((factor, term.clone())),
            }
        }
        self.terms.retain(|(factor, _)| *factor != 0);
        self
    }

    pub fn offset(&self, by: i128) -> Self {
        self.clone().plus(by, &1.into())
    }

    pub fn value(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }
}

/// What is added comes before what is subtracted, since an unsigned number cannot be negated.
impl std::fmt::Display for Sum {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let multiple = |(factor, term): &(i128, String)| match factor.unsigned_abs() {
            1 => (*factor < 0, term.clone()),
            size => (*factor < 0, format!("{term}*{size}")),
        };
        let mut parts: Vec<_> = self.terms.iter().map(multiple).collect();
        if self.constant != 0 || parts.is_empty() {
            parts.push((self.constant < 0, self.constant.unsigned_abs().to_string()));
        }
        parts.sort_by_key(|(is_negative, _)| *is_negative);
        parts.iter().enumerate().try_for_each(|(at, (is_negative, text))| {
            write!(out, "{}{text}", if *is_negative { "-" } else { &"+"[..at.min(1)] })
        })
    }
}

/// The length of some code once every name has one letter.
pub fn size(code: &str) -> usize {
    code_tokens(code).iter().map(|t| if t.kind == Kind::Name { 1 } else { t.text.len() }).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parsed::ParsedSource;

    #[test]
    fn like_terms_meet_and_other_operators_stay_whole() {
        for (long, short) in [
            ("9-(i+1)+2*(i+1)-1", "i+9"),
            ("-a+(b<<1)*2", "(b<<1)*2-a"),
            ("3*(a/2)-10/2", "a/2*3-5"),
            ("a-a", "0"),
            ("1/0", "1/0"),
        ] {
            let program = ParsedSource::parse(long).unwrap();
            assert_eq!(Sum::of(program.expressions().next().unwrap()).to_string(), short);
        }
    }
}
