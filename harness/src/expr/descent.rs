//! The search of one length, from the outermost operator inward.
//!
//! Each step takes an operator and its shorter operand from the table, and leaves the longer
//! operand as a hole. Once the hole is short enough to be stored, it is looked up.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::SearchLimits;
use super::bucket::Term;
use super::context::Context;
use super::grammar::Grammar;
use super::monitor::Monitor;
use super::operator::Operator;
use super::rows::{Rows, Values};
use super::slot::{OperandSlot, Split};
use super::spelling::Spelling;
use super::step::{Side, Step};
use super::table::TermTable;
use super::typing::{TypeKind, TypingRule};
use super::word::Word;
use crate::pool;

/// Values looked at between two glances at the clock.
const POLL_EFFORT: usize = 1 << 14;
/// The most pieces of work that one bucket of operands is cut into.
const PIECES_PER_BUCKET: usize = 64;

pub struct Answers {
    pub expressions: Vec<String>,
    /// False if time ran out or enough were found.
    pub exhaustive: bool,
}

/// The first answers of exactly `length` bytes.
pub fn answers<W: Word>(
    length: usize,
    grammar: &Grammar<W>,
    table: &TermTable<W>,
    rows: &Rows<W>,
    limits: &SearchLimits,
    monitor: &Monitor,
) -> Answers {
    let tickets = AtomicUsize::new(0);
    // A goal of remainders wraps the answer in a `%` that is neither counted nor written.
    let modulus = grammar.query.modulus().map(|modulus| [rows.width.encode(modulus)]);
    let (left, right, width) = (TypeKind::Typed, TypeKind::Constant, rows.width);
    let rule = &TypingRule { operator: Operator::Rem, left, right, result: left, width };
    let reduction = (modulus.as_ref())
        .map(|modulus| Step { values: Values(modulus), ..Step::new(rule, Side::Left, 0) });
    let wanted = limits.max_answers.max(1);
    let explorers = pool::run(limits.jobs, || {
        let mut explorer = Explorer {
            grammar,
            table,
            rows,
            monitor,
            tickets: &tickets,
            wanted,
            context: Context::new(rows),
            piece: 0,
            ticket: None,
            tried: 0,
            halted: false,
            answers: Vec::new(),
        };
        if reduction.is_none_or(|step| explorer.context.push(step, width, usize::MAX)) {
            grammar.answers(length).for_each(|slot| explorer.fill_shared(&slot));
        }
        monitor.count(explorer.tried);
        (explorer.answers, explorer.halted)
    });
    let exhaustive = explorers.iter().all(|(_, halted)| !halted);
    let mut answers: Vec<_> = explorers.into_iter().flat_map(|(answers, _)| answers).collect();
    answers.sort_by_key(|answer| answer.piece);
    let expressions = answers.into_iter().map(|answer| answer.text).take(wanted).collect();
    Answers { expressions, exhaustive }
}

struct Hit {
    piece: usize,
    text: String,
}

/// One thread's walk. Every thread walks the same tree and numbers the pieces of work at its
/// leaves alike, but does only those whose ticket it draws. The pieces done are thus always the
/// first ones, and answers sorted by piece do not depend on the number of threads.
struct Explorer<'a, W> {
    grammar: &'a Grammar<'a, W>,
    table: &'a TermTable<W>,
    rows: &'a Rows<W>,
    monitor: &'a Monitor<'a>,
    tickets: &'a AtomicUsize,
    wanted: usize,
    context: Context<'a, W>,
    /// Pieces walked past so far.
    piece: usize,
    ticket: Option<usize>,
    tried: u64,
    halted: bool,
    answers: Vec<Hit>,
}

impl<'a, W: Word> Explorer<'a, W> {
    /// Whether the next piece of work is this thread's.
    fn claim(&mut self) -> bool {
        if self.ticket.is_none() {
            self.halted |= self.monitor.found() >= self.wanted;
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
        if !self.table.holds(slot) {
            let may_be_constant = self.context.may_be_constant();
            if slot.kind.is_constant() && !may_be_constant {
                return;
            }
            self.try_leaves(slot);
            for split in self.grammar.splits(slot) {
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
        for index in self.grammar.variables(slot) {
            self.try_leaf(Term::Variable(index as u32), self.rows.variable(index));
        }
        for literal in self.grammar.literals(slot).into_iter().flatten() {
            self.try_leaf(Term::Literal(literal), Values(&[W::truncate(literal.into())]));
            if self.must_stop() {
                return;
            }
        }
    }

    fn try_leaf(&mut self, term: Term, values: Values<W>) {
        self.tried += 1;
        self.context.effort += 1;
        if self.context.works(values) {
            self.record(term);
        }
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
        let stored = self.table.holds(slot);
        let fillings = if stored { self.table.count(slot) } else { usize::MAX };
        let out_of_order =
            self.context.steps().last().is_some_and(|outer| step.is_out_of_order(outer));
        if fillings == 0 || out_of_order {
            return;
        }
        let fill = if stored { Self::look_up } else { Self::fill_shared };
        for bucket in self.table.buckets(others) {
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
            && self.context.push(step, self.grammar.width(slot.kind), fillings)
        {
            fill(self, slot);
            self.context.pop();
        }
    }

    fn look_up(&mut self, slot: &OperandSlot) {
        let mut found = Vec::new();
        for bucket in self.table.buckets(slot) {
            self.tried += bucket.entries.len() as u64;
            self.context.look_up(bucket, &mut found);
        }
        found.into_iter().for_each(|term| self.record(term));
    }

    fn record(&mut self, filling: Term) {
        if self.answers.len() >= self.wanted {
            return;
        }
        let query = self.grammar.query;
        let spell = |term| self.table.spell(term, &query.variables);
        let written = &self.context.steps()[usize::from(query.modulus().is_some())..];
        let whole = written.iter().rev().fold(spell(filling), |inner, step| {
            let operator = step.rule.operator;
            match (step.hole, step.other.copied().map(spell)) {
                (Side::Right, Some(other)) => Spelling::operation(operator, other, Some(inner)),
                (_, other) => Spelling::operation(operator, inner, other),
            }
        });
        self.answers.push(Hit { piece: self.piece, text: whole.binding(query.precedence) });
        self.monitor.note_answer();
    }
}
