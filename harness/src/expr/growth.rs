//! Fills the table, one length at a time, keeping one expression for each vector of values.

use std::ops::Range;

use super::SearchLimits;
use super::bucket::{Bucket, Entries, Id, Term};
use super::grammar::Grammar;
use super::monitor::Monitor;
use super::operator::Precedence;
use super::rows::Rows;
use super::seen::{Seen, fingerprint};
use super::slot::OperandSlot;
use super::table::{Level, TermTable};
use super::typing::{TypeKind, TypingRule};
use super::word::Word;
use crate::pool;

/// Values computed by one task: few enough to notice a deadline in time.
const TASK_VALUES: usize = 1 << 15;
/// Tasks that each thread does before the results are merged.
const WAVE_TASKS: usize = 16;
/// A level is not begun without room for this many times the last one.
const LEAST_GROWTH: usize = 3;

/// Some of the ways to combine two buckets, numbered with the right operand changing fastest.
struct Pairs<'a, W> {
    rule: TypingRule<W>,
    left: &'a Bucket<W>,
    right: Option<&'a Bucket<W>>,
    pairs: Range<usize>,
}

pub struct Growth<'a, W> {
    rows: &'a Rows<W>,
    limits: &'a SearchLimits,
    monitor: &'a Monitor<'a>,
    seen: Seen,
    stored: usize,
    bytes: usize,
    bytes_of_last_level: usize,
    /// Set when a level could not be finished.
    halted: bool,
}

impl<'a, W: Word> Growth<'a, W> {
    pub fn new(rows: &'a Rows<W>, limits: &'a SearchLimits, monitor: &'a Monitor<'a>) -> Self {
        Self {
            rows,
            limits,
            monitor,
            seen: Seen::default(),
            stored: 0,
            bytes: 0,
            bytes_of_last_level: 0,
            halted: false,
        }
    }

    /// Stores lengths up to `length`, as far as memory and time allow.
    pub fn extend(&mut self, table: &mut TermTable<W>, grammar: &Grammar<W>, length: usize) {
        while table.length() < length && !self.halted {
            match self.level(table, grammar) {
                Some(level) => table.levels.push(level),
                None => (self.halted, self.seen) = (true, Seen::default()),
            }
        }
    }

    fn level(&mut self, table: &TermTable<W>, grammar: &Grammar<W>) -> Option<Level<W>> {
        let bytes_before = self.bytes;
        self.afford(self.bytes_of_last_level.saturating_mul(LEAST_GROWTH))?;
        let mut level = Level::default();
        for kind in grammar.kinds() {
            // Tightest first, since an expression makes a looser one of its length redundant.
            for precedence in (0..Precedence::ALL.len()).rev() {
                let precedences = precedence..precedence + 1;
                let slot = OperandSlot::bare(kind, table.length() + 1, precedences);
                let first = Id(self.stored as u32);
                let entries = self.entries(table, grammar, &slot)?;
                level[kind as usize][precedence] =
                    (entries.len() > 0).then(|| Bucket::new(first, entries));
            }
        }
        self.bytes_of_last_level = self.bytes - bytes_before;
        Some(level)
    }

    /// `None` if `more` bytes would break the memory cap, or ids have run out.
    fn afford(&self, more: usize) -> Option<()> {
        if self.bytes.saturating_add(more) > self.limits.memory || self.stored >= u32::MAX as usize
        {
            self.monitor.note_memory_cap();
            return None;
        }
        Some(())
    }

    fn stride(&self, kind: TypeKind) -> usize {
        if kind.is_constant() { 1 } else { self.rows.count() }
    }

    fn entries(
        &mut self,
        table: &TermTable<W>,
        grammar: &Grammar<W>,
        slot: &OperandSlot,
    ) -> Option<Entries<W>> {
        let mut entries = Entries::new(self.stride(slot.kind));
        for literal in grammar.literals(slot).into_iter().flatten() {
            self.keep(&mut entries, slot, Term::Literal(literal), &[W::truncate(literal.into())])?;
        }
        for index in grammar.variables(slot) {
            let values = self.rows.variable(index).0;
            self.keep(&mut entries, slot, Term::Variable(index as u32), values)?;
        }
        let tasks = tasks(table, grammar, slot, TASK_VALUES.div_ceil(self.stride(slot.kind)));
        // Merging in the order of the tasks makes the table the same for any number of threads.
        let jobs = self.limits.jobs.max(1);
        for wave in tasks.chunks(if jobs == 1 { 1 } else { jobs.saturating_mul(WAVE_TASKS) }) {
            let jobs = jobs.min(wave.len().div_ceil(WAVE_TASKS));
            for fresh in pool::map(jobs, wave, |task| self.combine(task, slot)) {
                for (index, &term) in fresh.terms.iter().enumerate() {
                    self.keep(&mut entries, slot, term, fresh.values(index).0)?;
                }
            }
            if self.monitor.poll().is_some() {
                return None;
            }
        }
        Some(entries)
    }

    /// The results of `task` that were not redundant when it began.
    fn combine(&self, task: &Pairs<W>, slot: &OperandSlot) -> Entries<W> {
        let Pairs { rule, left, right, pairs } = task;
        let mut values = vec![W::ZERO; self.stride(slot.kind)];
        let mut results = Entries::new(values.len());
        let mut fingerprints = Vec::with_capacity(pairs.len());
        let rights = right.map_or(1, |right| right.entries.len());
        let (mut a, mut b) = (pairs.start / rights, pairs.start % rights);
        for _ in pairs.clone() {
            let left_values = left.entries.values(a);
            let right_values = right.map_or(left_values, |right| right.entries.values(b));
            let defined = values.iter_mut().enumerate().all(|(row, value)| {
                let result = rule.apply(left_values.at(row), right_values.at(row));
                result.map(|result| *value = result).is_some()
            });
            if defined {
                let term = match right {
                    Some(right) => Term::Binary(rule.operator, left.id(a), right.id(b)),
                    None => Term::Unary(rule.operator, left.id(a)),
                };
                results.push(term, &values);
                fingerprints.push(fingerprint(slot.kind, &values));
            }
            (a, b) = if b + 1 == rights { (a + 1, 0) } else { (a, b + 1) };
        }
        // In a loop of their own, these cache misses overlap.
        let redundant: Vec<_> =
            fingerprints.iter().map(|&key| self.seen.makes_redundant(slot, key)).collect();
        let mut fresh = Entries::new(values.len());
        for index in (0..results.len()).filter(|&index| !redundant[index]) {
            fresh.push(results.terms[index], results.values(index).0);
        }
        self.monitor.count(pairs.len() as u64);
        fresh
    }

    /// Stores an expression unless it is redundant. `None` means that memory or time ran out.
    fn keep(
        &mut self,
        entries: &mut Entries<W>,
        slot: &OperandSlot,
        term: Term,
        values: &[W],
    ) -> Option<()> {
        if self.seen.insert(slot, values) {
            entries.push(term, values);
            self.stored += 1;
            self.bytes += Bucket::<W>::bytes_per_entry(values.len()) + Seen::BYTES_PER_ENTRY;
            self.afford(0)?;
            if self.stored.is_multiple_of(TASK_VALUES) && self.monitor.poll().is_some() {
                return None;
            }
        }
        Some(())
    }
}

/// The operations in `slot`, in tasks of at most `size`.
fn tasks<'a, W: Word>(
    table: &'a TermTable<W>,
    grammar: &'a Grammar<W>,
    slot: &'a OperandSlot,
    size: usize,
) -> Vec<Pairs<'a, W>> {
    let mut tasks = Vec::new();
    for split in grammar.splits(slot) {
        let rights = match &split.right {
            Some(right) => table.buckets(right).map(Some).collect(),
            None => vec![None],
        };
        for left in table.buckets(&split.left) {
            for &right in &rights {
                let count = left.entries.len() * right.map_or(1, |right| right.entries.len());
                let parts = (0..count).step_by(size).map(|start| start..count.min(start + size));
                tasks.extend(parts.map(|pairs| Pairs { rule: split.rule, left, right, pairs }));
            }
        }
    }
    tasks
}
