//! Loops and ranges, taken apart.

use ra_ap_parser::SyntaxKind::*;

use crate::parsed::ParsedSource;
use crate::sums::Sum;
use crate::syntax::Node;

#[derive(Clone, Copy)]
pub struct ForLoop<'a> {
    pub node: Node<'a>,
    pub pattern: Node<'a>,
    pub iterator: Node<'a>,
    pub body: Node<'a>,
}

impl<'a> ForLoop<'a> {
    pub fn of(statement: Node<'a>) -> Option<Self> {
        let node = Some(statement.action()).filter(|node| node.kind() == FOR_EXPR)?;
        let (iterator, body) = (node.operands().next()?, node.operands().nth(1)?);
        Some(Self { node, pattern: node.pattern()?, iterator, body })
    }

    pub fn all(program: &'a ParsedSource) -> impl Iterator<Item = Self> {
        program.all(FOR_EXPR).filter_map(Self::of)
    }

    /// The loops over a range, each with the name of its variable.
    pub fn counting(program: &'a ParsedSource) -> impl Iterator<Item = (Self, &'a str, Count)> {
        Self::all(program).filter_map(|it| Some((it, it.name()?, Count::of(it.iterator)?)))
    }

    /// The loop's variable, if that is all of its pattern.
    pub fn name(&self) -> Option<&'a str> {
        let name = self.pattern.child(NAME).map_or("_", Node::text);
        (name == self.pattern.text()).then_some(name)
    }
}

/// The numbers of a range.
#[derive(Clone, PartialEq)]
pub struct Count {
    pub start: Sum,
    /// The first number that is left out.
    pub end: Option<Sum>,
    pub step: Sum,
    pub is_reversed: bool,
}

impl Count {
    pub fn new(start: Sum, end: Sum) -> Self {
        Self { start, end: Some(end), step: 1.into(), is_reversed: false }
    }

    pub fn of(node: Node) -> Option<Self> {
        if let Some((range, name, arguments)) = node.method() {
            let count = Self::of(range).filter(Self::is_plain)?;
            return match (name, &arguments[..]) {
                ("rev", []) => Some(Self { is_reversed: true, ..count }),
                ("step_by", [step]) => Some(Self { step: Sum::of(*step), ..count }),
                _ => None,
            };
        }
        let range = Some(node.bare()).filter(|range| range.kind() == RANGE_EXPR)?;
        let start = range.operands().next().filter(|start| start.start() == range.start())?;
        let is_inclusive = start.after().starts_with("..=");
        let end = range.operands().nth(1).map(|end| Sum::of(end).offset(is_inclusive.into()));
        Some(Self { start: Sum::of(start), end, step: 1.into(), is_reversed: false })
    }

    /// Whether it goes up by ones.
    pub fn is_plain(&self) -> bool {
        !self.is_reversed && self.step.value() == Some(1)
    }

    pub fn length(&self) -> Option<Sum> {
        let end = self.end.clone().filter(|_| self.step.value() == Some(1))?;
        Some(end.plus(-1, &self.start))
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let end = self.end.as_ref().map(Sum::to_string).unwrap_or_default();
        write!(out, "({}..{end})", self.start)?;
        if self.is_reversed {
            write!(out, ".rev()")?;
        }
        if self.step.value() != Some(1) {
            write!(out, ".step_by({})", self.step)?;
        }
        Ok(())
    }
}
