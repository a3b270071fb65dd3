//! An expression with a hole in it, and which stored expressions could fill the hole.

use std::ops::Range;

use super::bounds::Bounds;
use super::grammar::Rule;
use super::inverse::{Side, invert, shift_amount};
use super::lane::{Lane, Width};
use super::operator::Operator;
use super::rows::{Rows, Values};
use super::shelf::{INDEXED_ROWS, Node, Shelf};

/// An operation with one operand missing.
#[derive(Clone, Copy)]
pub struct Step<'a, L> {
    pub rule: Rule<L>,
    pub hole: Side,
    /// The other operand, for a binary operator.
    pub other: Option<&'a Node>,
    pub values: Values<'a, L>,
}

impl<L: Lane> Step<'_, L> {
    #[inline(always)]
    fn operands(&self, row: usize, value: L) -> (L, L) {
        let other = self.values.at(row);
        if self.hole == Side::Left { (value, other) } else { (other, value) }
    }
}

/// What a hole must hold on the indexed rows.
#[derive(Clone, Copy)]
struct Hole<L> {
    width: Width<L>,
    bounds: [Bounds<L>; INDEXED_ROWS],
}

pub struct Context<'a, L> {
    rows: &'a Rows<L>,
    /// Outermost first.
    steps: Vec<Step<'a, L>>,
    /// The whole expression, and then the hole of each step.
    holes: Vec<Hole<L>>,
    /// How many values have been looked at.
    pub effort: usize,
}

impl<'a, L: Lane> Context<'a, L> {
    pub fn new(rows: &'a Rows<L>) -> Self {
        let bounds = std::array::from_fn(|row| rows.bounds(row.min(rows.count() - 1)));
        Self { rows, steps: Vec::new(), holes: vec![Hole { width: rows.width, bounds }], effort: 0 }
    }

    pub fn steps(&self) -> &[Step<'a, L>] {
        &self.steps
    }

    fn hole(&self) -> &Hole<L> {
        &self.holes[self.steps.len()]
    }

    /// Puts `step` in the hole, unless nothing in its own hole, of type `width`, could then work.
    pub fn push(&mut self, step: Step<'a, L>, width: Width<L>) -> bool {
        let Rule { operator, width: left_width, .. } = step.rule;
        let mut hole = Hole { width, bounds: [Bounds::any(width); INDEXED_ROWS] };
        self.effort += 4;
        for row in 0..self.rows.count().min(INDEXED_ROWS) {
            let other = step.values.at(row);
            let bounds = if operator.is_shift() && step.hole == Side::Right {
                let works = |&distance: &L| {
                    let shifted = operator.apply(left_width, other, distance);
                    shifted.is_some_and(|shifted| self.may_work(row, shifted))
                };
                let distances = (0..left_width.bits as u128).map(L::truncate);
                shift_amount(width, left_width.bits, distances.filter(works))
            } else {
                invert(operator, left_width, step.hole, other, self.hole().bounds[row])
            };
            let Some(bounds) = bounds else { return false };
            hole.bounds[row] = bounds;
        }
        self.steps.push(step);
        self.holes.push(hole);
        true
    }

    pub fn pop(&mut self) {
        self.steps.pop();
        self.holes.pop();
    }

    /// Whether `value` in the hole meets the goal on an indexed row, if rustc allows it.
    #[inline(always)]
    fn may_work(&self, row: usize, mut value: L) -> bool {
        for (step, hole) in self.steps.iter().zip(&self.holes[1..]).rev() {
            if !hole.bounds[row].contains(hole.width, value) {
                return false;
            }
            let (left, right) = step.operands(row, value);
            let Some(result) = step.rule.operator.apply(step.rule.width, left, right) else {
                return false;
            };
            value = result;
        }
        self.holes[0].bounds[row].contains(self.rows.width, value) && self.rows.allows(row, value)
    }

    /// Whether `values` in the hole make an answer.
    pub fn works(&self, values: Values<L>) -> bool {
        // The indexed rows come last, since most callers have tried them already.
        (0..self.rows.count()).rev().all(|row| {
            let result = self.steps.iter().rev().try_fold(values.at(row), |value, step| {
                let (left, right) = step.operands(row, value);
                step.rule.apply(left, right)
            });
            result.is_some_and(|result| self.rows.allows(row, result))
        })
    }

    /// Adds to `found` the entries of `shelf` that make an answer.
    pub fn look_up(&mut self, shelf: &Shelf<L>, found: &mut Vec<Node>) {
        self.effort += self.walk(shelf, 0, 0..shelf.layers[0].values.len(), found);
    }

    fn walk(
        &self,
        shelf: &Shelf<L>,
        row: usize,
        siblings: Range<usize>,
        found: &mut Vec<Node>,
    ) -> usize {
        let Some(layer) = shelf.layers.get(row) else {
            let fitting = siblings.clone().filter(|&index| self.works(shelf.entries.values(index)));
            found.extend(fitting.map(|index| shelf.entries.nodes[index]));
            return siblings.len();
        };
        let (hole, mut effort) = (self.hole(), 1);
        for part in layer.narrow(siblings, hole.bounds[row], hole.width) {
            effort += part.len();
            for index in part {
                if self.may_work(row, layer.values[index]) {
                    effort += self.walk(shelf, row + 1, layer.children(index), found);
                }
            }
        }
        effort
    }
}

impl<L: Lane> Step<'_, L> {
    /// Whether the step is refused, changes nothing, or hides its hole, so that something shorter
    /// does as well.
    pub fn is_pointless(&self, outer: Option<&Self>) -> bool {
        use Operator::*;
        let Rule { operator, width, left, right, .. } = self.rule;
        if operator.is_unary() {
            return outer.is_some_and(|outer| outer.rule.operator == operator);
        }
        let value = self.values.at(0);
        match (self.hole, operator) {
            (Side::Left, _) if !right.is_constant() => false,
            (Side::Right, _) if !left.is_constant() => false,
            (_, Greater | AtLeast | Equal | Unequal) => false,
            (Side::Left, Shl | Shr) => value == L::ZERO || self.rule.refuses_amount(value),
            (Side::Left, Mul | Div | Rem) => value <= L::ONE,
            (_, And | Or) => value == L::ZERO || value == width.mask,
            (Side::Right, Sub) => false,
            _ => value == L::ZERO,
        }
    }
}
