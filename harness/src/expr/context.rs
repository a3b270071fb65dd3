//! An expression with a hole in it, and which stored expressions could fill the hole.

use std::ops::Range;

use super::bounds::Bounds;
use super::inverse::{invert, shift_amount};
use super::lane::{Lane, Width};
use super::rows::{Rows, Values};
use super::shelf::{Node, Shelf};
use super::step::{Candidate, Side, Step, sift};

/// Each row with bounds is a chance to see that a step is hopeless, but costs time if it is not.
const BOUNDED_ROWS: usize = 32;
/// Values of the first row that are followed through a shelf together, to stay in the cache.
const BATCH: usize = 512;

/// What a hole must hold.
struct Hole<L> {
    width: Width<L>,
    /// For the first rows.
    bounds: Vec<Bounds<L>>,
}

impl<L: Lane> Hole<L> {
    fn at(&self, row: usize) -> Bounds<L> {
        self.bounds.get(row).copied().unwrap_or(Bounds::any(self.width))
    }
}

pub struct Context<'a, L> {
    rows: &'a Rows<L>,
    /// Outermost first.
    steps: Vec<Step<'a, L>>,
    /// The whole expression, then the hole of each step, then spares to save allocating.
    holes: Vec<Hole<L>>,
    candidates: Vec<Candidate<L>>,
    /// The parts of a layer, or of the entries, that are still in the running.
    frontier: Vec<Range<u32>>,
    /// Roughly how many values have been looked at.
    pub effort: usize,
}

impl<'a, L: Lane> Context<'a, L> {
    pub fn new(rows: &'a Rows<L>) -> Self {
        let bounds = (0..rows.count()).map(|row| rows.bounds(row)).collect();
        let holes = vec![Hole { width: rows.width, bounds }];
        Self { rows, steps: vec![], holes, candidates: vec![], frontier: vec![], effort: 0 }
    }

    pub fn steps(&self) -> &[Step<'a, L>] {
        &self.steps
    }

    /// Puts `step` in the hole, unless nothing in its own hole, of type `width`, could then work.
    /// The more `fillings` there are to try, the harder it looks for a reason not to.
    pub fn push(&mut self, step: Step<'a, L>, width: Width<L>, fillings: usize) -> bool {
        let depth = self.steps.len() + 1;
        if self.holes.len() == depth {
            self.holes.push(Hole { width, bounds: Vec::new() });
        }
        self.holes[depth].width = width;
        self.holes[depth].bounds.clear();
        for row in 0..self.rows.count().min(BOUNDED_ROWS) {
            self.effort += 4;
            let Some(bounds) = self.bounds_within(&step, width, row) else { return false };
            self.holes[depth].bounds.push(bounds);
            let left_to_try = if bounds.span == L::ZERO { fillings >> 20 } else { fillings >> 6 };
            if left_to_try <= row {
                break;
            }
        }
        self.steps.push(step);
        true
    }

    pub fn pop(&mut self) {
        self.steps.pop();
    }

    /// Whether the hole could hold the same value on every row.
    pub fn may_be_constant(&self) -> bool {
        // Constant steps carry a constant outward, where the bounds are tighter.
        let depth = self.steps.iter().rposition(|step| !step.values.is_constant());
        let Hole { width, bounds } = &self.holes[depth.map_or(0, |depth| depth + 1)];
        bounds.iter().try_fold(Bounds::any(*width), |all, &row| all.meet(*width, row)).is_some()
    }

    fn bounds_within(&mut self, step: &Step<L>, width: Width<L>, row: usize) -> Option<Bounds<L>> {
        let (rule, outer) = (step.rule, &self.holes[self.steps.len()]);
        if !(rule.operator.is_shift() && step.hole == Side::Right) {
            return invert(
                rule.operator,
                rule.width,
                step.hole,
                step.values.at(row),
                outer.at(row),
            );
        }
        // A shift has few distances, so try them all.
        let distances = 0..rule.width.bits as u32;
        self.candidates.clear();
        (self.candidates)
            .extend(distances.map(|index| Candidate { value: L::truncate(index.into()), index }));
        step.advance(row, &mut self.candidates, outer.width, outer.at(row));
        self.keep_working(row);
        let working = self.candidates.iter().map(|distance| L::truncate(distance.index.into()));
        shift_amount(width, rule.width.bits, working)
    }

    /// Keeps the candidates that would meet the goal of `row` from the hole, if rustc allowed it.
    fn keep_working(&mut self, row: usize) {
        self.effort += self.candidates.len();
        for (step, outer) in self.steps.iter().zip(&self.holes).rev() {
            if self.candidates.is_empty() {
                return;
            }
            step.advance(row, &mut self.candidates, outer.width, outer.at(row));
        }
        if self.rows.has_gaps(row) {
            self.candidates.retain(|candidate| self.rows.allows(row, candidate.value));
        }
    }

    /// Whether `values` in the hole make an answer.
    pub fn works(&self, values: Values<L>) -> bool {
        (0..self.rows.count()).all(|row| {
            let mut steps = self.steps.iter().rev();
            let result = steps.try_fold(values.at(row), |value, step| step.apply(row, value));
            result.is_some_and(|result| self.rows.allows(row, result))
        })
    }

    /// Adds to `found` the entries of `shelf` that make an answer.
    pub fn look_up(&mut self, shelf: &Shelf<L>, found: &mut Vec<Node>) {
        let (hole, top) = (&self.holes[self.steps.len()], &shelf.layers[0]);
        for part in top.narrow(0..top.values.len() as u32, hole.at(0), hole.width) {
            for start in part.clone().step_by(BATCH) {
                self.frontier.clear();
                self.frontier.push(start..part.end.min(start + BATCH as u32));
                self.follow(shelf);
                let indices = self.candidates.iter().map(|candidate| candidate.index as usize);
                let fitting = indices.filter(|&index| self.works(shelf.entries.values(index)));
                found.extend(fitting.map(|index| shelf.entries.nodes[index]));
            }
        }
    }

    /// Follows the frontier down the layers of `shelf` and through the other rows. The candidates
    /// that are left are entries.
    fn follow(&mut self, shelf: &Shelf<L>) {
        for (row, layer) in shelf.layers.iter().enumerate() {
            let hole = &self.holes[self.steps.len()];
            let (bounds, width) = (hole.at(row), hole.width);
            self.candidates.clear();
            for siblings in self.frontier.drain(..) {
                for part in layer.narrow(siblings, bounds, width) {
                    let values = &layer.values[part.start as usize..part.end as usize];
                    let candidates = values.iter().zip(part);
                    self.candidates
                        .extend(candidates.map(|(&value, index)| Candidate { value, index }));
                }
            }
            self.effort += self.candidates.len() + 1;
            if bounds.span != width.mask || bounds.known != L::ZERO {
                sift(&mut self.candidates, |value| (value, bounds.contains(width, value)));
            }
            self.keep_working(row);
            if self.candidates.is_empty() {
                return;
            }
            let children = self.candidates.iter().map(|candidate| layer.children(candidate.index));
            self.frontier.extend(children);
        }
        self.candidates.clear();
        let entries = self.frontier.drain(..).flatten();
        self.candidates.extend(entries.map(|index| Candidate { value: L::ZERO, index }));
        for row in shelf.layers.len()..self.rows.count() {
            for candidate in &mut self.candidates {
                candidate.value = shelf.entries.values(candidate.index as usize).at(row);
            }
            self.keep_working(row);
            if self.candidates.is_empty() {
                return;
            }
        }
    }
}
