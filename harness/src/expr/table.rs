//! Every expression up to some length that no other makes redundant.

use super::Variable;
use super::grammar::Kind;
use super::lane::Lane;
use super::operator::Precedence;
use super::shelf::{Id, Node, Shelf};
use super::slot::Slot;
use super::spelling::Spelling;

/// The shelves of one length, by kind and then by precedence.
pub type Level<L> = [[Option<Shelf<L>>; Precedence::ALL.len()]; Kind::ALL.len()];

pub struct Table<L> {
    /// From length 1 up.
    pub levels: Vec<Level<L>>,
}

impl<L> Default for Table<L> {
    fn default() -> Self {
        Self { levels: Vec::new() }
    }
}

impl<L: Lane> Table<L> {
    /// The greatest length stored.
    pub fn length(&self) -> usize {
        self.levels.len()
    }

    pub fn holds(&self, slot: &Slot) -> bool {
        slot.length <= self.length()
    }

    /// The shelves in `slot`: none if it is too long to be stored.
    pub fn shelves(&self, slot: &Slot) -> impl Iterator<Item = &Shelf<L>> {
        let level = self.levels.get(slot.length - 1);
        let shelves = level.map(|level| &level[slot.kind as usize][slot.precedences.clone()]);
        shelves.unwrap_or_default().iter().rev().flatten()
    }

    pub fn count(&self, slot: &Slot) -> usize {
        self.shelves(slot).map(|shelf| shelf.entries.len()).sum()
    }

    pub fn spell(&self, node: Node, variables: &[Variable]) -> Spelling {
        let operand = |id| self.spell(self.node(id), variables);
        match node {
            Node::Literal(value) => Spelling::atom(value),
            Node::Variable(index) => Spelling::atom(&variables[index as usize].name),
            Node::Unary(operator, only) => Spelling::operation(operator, operand(only), None),
            Node::Binary(operator, left, right) => {
                Spelling::operation(operator, operand(left), Some(operand(right)))
            }
        }
    }

    fn node(&self, id: Id) -> Node {
        let mut shelves = self.levels.iter().flatten().flatten().flatten();
        let node = shelves
            .find_map(|shelf| shelf.entries.nodes.get(id.0.checked_sub(shelf.first.0)? as usize));
        *node.expect("ids come from this table")
    }
}
