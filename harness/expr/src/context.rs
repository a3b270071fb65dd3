//! An expression with a hole in it, and which stored expressions could fill the hole.

use std::ops::Range;

use super::bounds::Bounds;
use super::bucket::{Bucket, Term};
use super::inverse::{invert, shift_amount};
use super::operator::Side;
use super::rows::{Rows, Values};
use super::space::ExpressionSpace;
use super::step::{Filling, Step, sift};
use super::word::{Width, Word};

/// Each row with bounds is a chance to see that a step is hopeless, but costs time if it is not.
const BOUNDED_ROWS: usize = 32;
/// Values of the first row that are followed through a bucket together, to stay in the cache.
const BATCH: usize = 512;

/// What a hole must hold.
struct Hole<W> {
    width: Width<W>,
    /// For the first rows.
    bounds: Vec<Bounds<W>>,
}

impl<W: Word> Hole<W> {
    fn at(&self, row: usize) -> Bounds<W> {
        self.bounds.get(row).copied().unwrap_or(Bounds::any(self.width))
    }
}

pub struct Context<'a, W> {
    space: &'a ExpressionSpace<W>,
    rows: &'a Rows<W>,
    /// Outermost first.
    steps: Vec<Step<'a, W>>,
    /// The whole expression, then the hole of each step, then spares to save allocating.
    holes: Vec<Hole<W>>,
    fillings: Vec<Filling<W>>,
    /// The parts of a layer, or of the entries, that are still in the running.
    frontier: Vec<Range<u32>>,
    /// Roughly how many values have been looked at.
    pub effort: usize,
}

impl<'a, W: Word> Context<'a, W> {
    /// `limit` bounds the whole expression, in place of the goal.
    pub fn new(space: &'a ExpressionSpace<W>, limit: Option<Bounds<W>>) -> Self {
        let rows = &space.rows;
        let bounds =
            (0..rows.stored()).map(|row| limit.unwrap_or_else(|| rows.bounds(row))).collect();
        let holes = vec![Hole { width: rows.width, bounds }];
        Self { space, rows, steps: vec![], holes, fillings: vec![], frontier: vec![], effort: 0 }
    }

    pub fn steps(&self) -> &[Step<'a, W>] {
        &self.steps
    }

    /// Puts `step` in the hole, unless nothing in its own hole, of type `width`, could then work.
    /// The more `fillings` there are to try, the harder it looks for a reason not to.
    pub fn push(&mut self, step: Step<'a, W>, width: Width<W>, fillings: usize) -> bool {
        let depth = self.steps.len() + 1;
        if self.holes.len() == depth {
            self.holes.push(Hole { width, bounds: Vec::new() });
        }
        self.holes[depth].width = width;
        self.holes[depth].bounds.clear();
        for row in 0..self.rows.stored().min(BOUNDED_ROWS) {
            self.effort += 4;
            let Some(bounds) = self.bounds_within(&step, width, row) else { return false };
            self.holes[depth].bounds.push(bounds);
            let left_to_try = if bounds.span == W::ZERO { fillings >> 20 } else { fillings >> 6 };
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

    fn bounds_within(&mut self, step: &Step<W>, width: Width<W>, row: usize) -> Option<Bounds<W>> {
        let (rule, outer) = (step.rule, &self.holes[self.steps.len()]);
        if !(rule.operator.is_shift() && step.hole == Side::Right) {
            return invert(rule.operator, width, step.hole, step.values.at(row), outer.at(row));
        }
        // A shift has few distances, so try them all.
        let distances = 0..rule.width.bits as u32;
        self.fillings.clear();
        (self.fillings)
            .extend(distances.map(|index| Filling { value: W::truncate(index.into()), index }));
        step.advance(row, &mut self.fillings, outer.width, outer.at(row));
        self.keep_working(row);
        let working = self.fillings.iter().map(|distance| W::truncate(distance.index.into()));
        shift_amount(width, rule.width.bits, working)
    }

    /// Keeps the fillings that would meet the goal of `row` from the hole, if rustc allowed it.
    fn keep_working(&mut self, row: usize) {
        self.effort += self.fillings.len();
        for (step, outer) in self.steps.iter().zip(&self.holes).rev() {
            if self.fillings.is_empty() {
                return;
            }
            step.advance(row, &mut self.fillings, outer.width, outer.at(row));
        }
        if self.rows.has_gaps(row) {
            self.fillings.retain(|filling| self.rows.allows(row, filling.value));
        }
    }

    /// Whether the hole may hold `value` on the first row.
    pub fn admits(&self, value: W) -> bool {
        let hole = &self.holes[self.steps.len()];
        hole.at(0).contains(hole.width, value)
    }

    /// The whole expression's value with `term`, whose stored values these are, in the hole.
    #[inline(always)]
    pub fn result(&self, term: Term, values: Values<W>, row: usize) -> Option<W> {
        let value = |term: Option<Term>, values: Values<W>| match term {
            Some(term) if row >= self.rows.stored() => self.space.value(term, row),
            _ => Some(values.at(row)),
        };
        self.steps.iter().rev().try_fold(value(Some(term), values)?, |inner, step| {
            step.apply(inner, value(step.other.copied(), step.values)?)
        })
    }

    /// Adds to `found` the entries of `bucket` that meet the goal on the stored rows.
    pub fn look_up(&mut self, bucket: &Bucket<W>, found: &mut Vec<usize>) {
        let (hole, top) = (&self.holes[self.steps.len()], &bucket.layers[0]);
        for part in top.narrow(0..top.values.len() as u32, hole.at(0), hole.width) {
            for start in part.clone().step_by(BATCH) {
                self.frontier.clear();
                self.frontier.push(start..part.end.min(start + BATCH as u32));
                self.follow(bucket);
                found.extend(self.fillings.iter().map(|filling| filling.index as usize));
            }
        }
    }

    /// Follows the frontier down the layers of `bucket` and through the other rows. The fillings
    /// that are left are entries.
    fn follow(&mut self, bucket: &Bucket<W>) {
        for (row, layer) in bucket.layers.iter().enumerate() {
            let hole = &self.holes[self.steps.len()];
            let (bounds, width) = (hole.at(row), hole.width);
            self.fillings.clear();
            for siblings in self.frontier.drain(..) {
                for part in layer.narrow(siblings, bounds, width) {
                    let values = &layer.values[part.start as usize..part.end as usize];
                    let fillings = values.iter().zip(part);
                    self.fillings.extend(fillings.map(|(&value, index)| Filling { value, index }));
                }
            }
            self.effort += self.fillings.len() + 1;
            if bounds.span != width.mask || bounds.known != W::ZERO {
                sift(&mut self.fillings, |value| (value, bounds.contains(width, value)));
            }
            self.keep_working(row);
            if self.fillings.is_empty() {
                return;
            }
            let children = self.fillings.iter().map(|filling| layer.children(filling.index));
            self.frontier.extend(children);
        }
        self.fillings.clear();
        let entries = self.frontier.drain(..).flatten();
        self.fillings.extend(entries.map(|index| Filling { value: W::ZERO, index }));
        for row in bucket.layers.len()..self.rows.stored() {
            for filling in &mut self.fillings {
                filling.value = bucket.entries.values(filling.index as usize).at(row);
            }
            self.keep_working(row);
            if self.fillings.is_empty() {
                return;
            }
        }
    }
}
