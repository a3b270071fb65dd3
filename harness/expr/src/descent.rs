//! The search of one length, from the outermost operator inward.
//!
//! Each step takes an operator and its shorter operand from the table, and leaves the longer
//! operand as a hole. Once the hole is short enough to be stored, it is looked up.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::bounds::Bounds;
use super::bucket::Term;
use super::context::Context;
use super::layout::{Fitter, Layout};
use super::monitor::Monitor;
use super::operator::{Precedence, Side};
use super::rows::Values;
use super::shortest::Shortest;
use super::slot::{OperandSlot, Split};
use super::space::ExpressionSpace;
use super::spelling::Spelling;
use super::step::Step;
use super::threads::on_threads;
use super::typing::TypeKind;
use super::word::{Width, Word};

/// Values looked at between two glances at the clock.
const POLL_EFFORT: usize = 1 << 14;
/// The most pieces of work that one bucket of operands is cut into.
const PIECES_PER_BUCKET: usize = 64;
/// Below this length, starting threads takes longer than the search.
const SHARED_LENGTH: usize = 5;

/// The search for expressions of exactly `length`.
pub struct Descent<'a, W> {
    pub space: &'a ExpressionSpace<W>,
    /// The kinds that they may have.
    pub roots: &'a [TypeKind],
    /// With one, they are indices, and not judged by their values.
    pub layout: Option<&'a Layout>,
    pub length: usize,
    pub monitor: &'a Monitor<'a>,
}

impl<W: Word> Descent<'_, W> {
    /// Offers answers to `found`. Says whether it saw them all, or else stopped early.
    pub fn search(&self, jobs: usize, found: &mut Shortest) -> bool {
        let Self { space, layout, length, monitor, .. } = *self;
        let ExpressionSpace { rows, grammar, query, .. } = space;
        let floor = length + layout.map_or(0, Layout::overhead);
        let limit =
            layout.map(|layout| match layout.last_index(found.ceiling().saturating_sub(floor)) {
                Some(last) => Bounds::arc(rows.width, W::ZERO, W::truncate(last as u128)),
                None => Bounds::any(rows.width),
            });
        // An index stands in brackets or after `>>`, whatever the whole answer stands in.
        let is_whole = layout.is_none_or(|layout| matches!(layout, Layout::Bare));
        let loosest = if is_whole { query.precedence } else { Precedence::LOOSEST };
        let (tickets, unbeatable) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let walks = on_threads(if length < SHARED_LENGTH { 1 } else { jobs }, || {
            let mut explorer = Explorer {
                space,
                monitor,
                tickets: &tickets,
                unbeatable: &unbeatable,
                floor,
                context: Context::new(space, limit),
                fitter: layout.map(|layout| Fitter::new(layout, rows.count())),
                piece: 0,
                ticket: None,
                tried: 0,
                halted: false,
                found: found.clone(),
            };
            let mut outer = rows.surroundings.iter().map(|(rule, hole, values)| Step {
                values: Values(values),
                ..Step::new(rule, *hole, usize::MAX)
            });
            if outer.all(|step| explorer.context.push(step, step.rule.width, usize::MAX)) {
                let slots =
                    self.roots.iter().flat_map(|&kind| grammar.answers(kind, length, loosest));
                slots.for_each(|slot| explorer.fill_shared(&slot));
            }
            monitor.count(explorer.tried);
            (explorer.found, explorer.halted)
        });
        let is_exhaustive = walks.iter().all(|(_, halted)| !halted);
        walks.into_iter().for_each(|(own, _)| found.merge(own));
        is_exhaustive
    }
}

/// One thread's walk. Every thread walks the same tree and numbers the pieces of work at its
/// leaves alike, but does only those whose ticket it draws. The pieces done are thus always the
/// first ones, and answers sorted by piece do not depend on the number of threads.
struct Explorer<'a, W> {
    space: &'a ExpressionSpace<W>,
    monitor: &'a Monitor<'a>,
    tickets: &'a AtomicUsize,
    /// How many answers of `floor` bytes, the fewest possible, all threads have found.
    unbeatable: &'a AtomicUsize,
    floor: usize,
    context: Context<'a, W>,
    fitter: Option<Fitter<'a>>,
    /// Pieces walked past so far.
    piece: usize,
    ticket: Option<usize>,
    tried: u64,
    halted: bool,
    found: Shortest,
}

impl<'a, W: Word> Explorer<'a, W> {
    /// Whether the next piece of work is this thread's.
    fn claim(&mut self) -> bool {
        if self.ticket.is_none() {
            self.halted |= self.unbeatable.load(Relaxed) >= self.found.wanted();
            self.ticket = (!self.halted).then(|| self.tickets.fetch_add(1, Relaxed));
        }
        self.piece += 1;
        self.ticket.take_if(|ticket| *ticket + 1 == self.piece).is_some()
    }

    fn must_stop(&mut self) -> bool {
        if self.context.effort >= POLL_EFFORT {
            self.context.effort = 0;
            self.monitor.count(std::mem::take(&mut self.tried));
            self.halted |= self.monitor.poll().is_some();
        }
        self.halted
    }

    /// Tries this thread's share of `slot` in the hole.
    fn fill_shared(&mut self, slot: &OperandSlot) {
        if !self.space.table.holds(slot) {
            let may_be_constant = self.context.may_be_constant();
            if slot.kind.is_constant() && !may_be_constant {
                return;
            }
            self.try_leaves(slot);
            for split in self.space.grammar.splits(slot) {
                let is_constant = split.rule.left.is_constant() && split.rule.right.is_constant();
                if !self.halted && (may_be_constant || !is_constant) {
                    self.try_split(split);
                }
            }
        } else if self.claim() {
            self.look_up(slot);
        }
    }

    fn try_leaves(&mut self, slot: &OperandSlot) {
        if !self.claim() {
            return;
        }
        for index in self.space.grammar.variables(slot) {
            self.try_leaf(Term::Variable(index as u32), self.space.rows.variable(index));
        }
        for literal in self.space.grammar.literals(slot).into_iter().flatten() {
            self.try_leaf(Term::Literal(literal), Values(&[W::truncate(literal.into())]));
            if self.must_stop() {
                return;
            }
        }
    }

    fn try_leaf(&mut self, term: Term, values: Values<W>) {
        self.tried += 1;
        self.try_term(term, values);
    }

    fn try_split(&mut self, split: &'a Split<W>) {
        let Split { rule, left, right } = split;
        let Some(right) = right else {
            return self.within(
                Step::new(rule, Side::Left, 0),
                left,
                usize::MAX,
                Self::fill_shared,
            );
        };
        let (hole, slot, others) = if left.length >= right.length {
            (Side::Left, left, right)
        } else {
            (Side::Right, right, left)
        };
        let step = Step::new(rule, hole, others.bytes);
        let stored = self.space.table.holds(slot);
        let fillings = if stored { self.space.table.count(slot) } else { usize::MAX };
        let out_of_order =
            self.context.steps().last().is_some_and(|outer| step.is_out_of_order(outer));
        if fillings == 0 || out_of_order {
            return;
        }
        let fill = if stored { Self::look_up } else { Self::fill_shared };
        for bucket in self.space.table.buckets(others) {
            let entries = &bucket.entries;
            let size = entries.len().div_ceil(PIECES_PER_BUCKET);
            for start in (0..entries.len()).step_by(size) {
                if stored && !self.claim() {
                    continue;
                }
                for index in start..entries.len().min(start + size) {
                    if self.must_stop() {
                        return;
                    }
                    let (other, values) = (Some(&entries.terms[index]), entries.values(index));
                    self.within(Step { other, values, ..step }, slot, fillings, fill);
                }
            }
        }
    }

    /// Calls `fill` with `step` in the hole, unless that is pointless or hopeless.
    fn within(
        &mut self,
        step: Step<'a, W>,
        slot: &OperandSlot,
        fillings: usize,
        fill: fn(&mut Self, &OperandSlot),
    ) {
        if !step.is_pointless(self.context.steps().last().map(|outer| outer.rule.operator))
            && self.context.push(step, Width::of(slot.kind.value_type), fillings)
        {
            fill(self, slot);
            self.context.pop();
        }
    }

    fn look_up(&mut self, slot: &OperandSlot) {
        let mut likely = Vec::new();
        for bucket in self.space.table.buckets(slot) {
            let entries = &bucket.entries;
            self.tried += entries.len() as u64;
            if self.fitter.is_some() {
                likely.extend(
                    (0..entries.len()).filter(|&at| self.context.admits(entries.values(at).at(0))),
                );
            } else {
                self.context.look_up(bucket, &mut likely);
            }
            for index in likely.drain(..) {
                self.try_term(entries.terms[index], entries.values(index));
                if self.must_stop() {
                    return;
                }
            }
        }
    }

    /// Offers the answer that `term` makes in the hole, if it makes one.
    fn try_term(&mut self, term: Term, values: Values<W>) {
        self.context.effort += 4;
        let Some(spare) = self.found.ceiling().checked_sub(self.floor) else { return };
        let (space, context) = (self.space, &self.context);
        let (rows, result) = (&space.rows, |row| context.result(term, values, row));
        let spell = || {
            let written = &context.steps()[rows.surroundings.len()..];
            written.iter().rev().fold(space.spell(term), |inner, step| {
                let operator = step.rule.operator;
                match (step.hole, step.other.map(|&other| space.spell(other))) {
                    (Side::Right, Some(other)) => Spelling::operation(operator, other, Some(inner)),
                    (_, other) => Spelling::operation(operator, inner, other),
                }
            })
        };
        let answer = match &mut self.fitter {
            Some(fitter) => {
                let picks =
                    (0..rows.count()).map(|row| Some((result(row)?.widen(), rows.class(row))));
                fitter.fit(picks, spare, spell)
            }
            None => (0..rows.count())
                .all(|row| result(row).is_some_and(|r| rows.allows(row, r)))
                .then(spell),
        };
        if let Some(text) = answer.map(|answer| answer.binding(space.query.precedence)) {
            self.unbeatable.fetch_add(usize::from(text.len() <= self.floor), Relaxed);
            self.found.offer(self.piece, text);
        }
    }
}
