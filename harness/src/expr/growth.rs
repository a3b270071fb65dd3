//! Fills the table, one length at a time, keeping one expression for each vector of values.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Limits;
use super::grammar::{Grammar, Kind, Rule};
use super::lane::Lane;
use super::operator::Precedence;
use super::rows::Rows;
use super::seen::{Seen, fingerprint};
use super::shelf::{Entries, Id, Node, Shelf};
use super::slot::Slot;
use super::table::{Level, Table};
use super::watch::{Watch, on_threads};

/// Values computed by one task: few enough to notice a deadline in time.
const TASK_VALUES: usize = 1 << 15;
/// Tasks that each thread does before the results are merged.
const WAVE_TASKS: usize = 16;
/// A level is not begun without room for this many times the last one.
const LEAST_GROWTH: usize = 3;

/// Some of the ways to combine two shelves, numbered with the right operand changing fastest.
struct Task<'a, L> {
    rule: Rule<L>,
    left: &'a Shelf<L>,
    right: Option<&'a Shelf<L>>,
    pairs: Range<usize>,
}

pub struct Growth<'a, L> {
    rows: &'a Rows<L>,
    limits: &'a Limits,
    watch: &'a Watch<'a>,
    seen: Seen,
    stored: usize,
    bytes: usize,
    bytes_of_last_level: usize,
    /// Set when a level could not be finished.
    halted: bool,
}

impl<'a, L: Lane> Growth<'a, L> {
    pub fn new(rows: &'a Rows<L>, limits: &'a Limits, watch: &'a Watch<'a>) -> Self {
        Self {
            rows,
            limits,
            watch,
            seen: Seen::default(),
            stored: 0,
            bytes: 0,
            bytes_of_last_level: 0,
            halted: false,
        }
    }

    /// Stores lengths up to `length`, as far as memory and time allow.
    pub fn extend(&mut self, table: &mut Table<L>, grammar: &Grammar<L>, length: usize) {
        while table.length() < length && !self.halted {
            match self.level(table, grammar) {
                Some(level) => table.levels.push(level),
                None => (self.halted, self.seen) = (true, Seen::default()),
            }
        }
    }

    fn level(&mut self, table: &Table<L>, grammar: &Grammar<L>) -> Option<Level<L>> {
        let bytes_before = self.bytes;
        self.afford(self.bytes_of_last_level.saturating_mul(LEAST_GROWTH))?;
        let mut level = Level::default();
        for kind in grammar.kinds() {
            // Tightest first, since an expression makes a looser one of its length redundant.
            for precedence in (0..Precedence::ALL.len()).rev() {
                let precedences = precedence..precedence + 1;
                let slot = Slot::bare(kind, table.length() + 1, precedences);
                let first = Id(self.stored as u32);
                let entries = self.entries(table, grammar, &slot)?;
                level[kind as usize][precedence] =
                    (entries.len() > 0).then(|| Shelf::new(first, entries));
            }
        }
        self.bytes_of_last_level = self.bytes - bytes_before;
        Some(level)
    }

    /// `None` if `more` bytes would break the memory cap, or ids have run out.
    fn afford(&self, more: usize) -> Option<()> {
        if self.bytes.saturating_add(more) > self.limits.memory || self.stored >= u32::MAX as usize
        {
            self.watch.note_memory_cap();
            return None;
        }
        Some(())
    }

    fn stride(&self, kind: Kind) -> usize {
        if kind.is_constant() { 1 } else { self.rows.count() }
    }

    fn entries(
        &mut self,
        table: &Table<L>,
        grammar: &Grammar<L>,
        slot: &Slot,
    ) -> Option<Entries<L>> {
        let mut entries = Entries::new(self.stride(slot.kind));
        for literal in grammar.literals(slot).into_iter().flatten() {
            self.keep(&mut entries, slot, Node::Literal(literal), &[L::truncate(literal.into())])?;
        }
        for index in grammar.variables(slot) {
            let values = self.rows.variable(index).0;
            self.keep(&mut entries, slot, Node::Variable(index as u32), values)?;
        }
        let tasks = tasks(table, grammar, slot, TASK_VALUES.div_ceil(self.stride(slot.kind)));
        // Merging in the order of the tasks makes the table the same for any number of threads.
        let jobs = self.limits.jobs.max(1);
        for wave in tasks.chunks(if jobs == 1 { 1 } else { jobs.saturating_mul(WAVE_TASKS) }) {
            let next = AtomicUsize::new(0);
            let done = on_threads(jobs.min(wave.len().div_ceil(WAVE_TASKS)), || {
                let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let claims = claims.take_while(|&task| task < wave.len());
                claims.map(|task| (task, self.combine(&wave[task], slot))).collect::<Vec<_>>()
            });
            let mut done: Vec<_> = done.into_iter().flatten().collect();
            done.sort_by_key(|(task, _)| *task);
            for (_, fresh) in done {
                for (index, &node) in fresh.nodes.iter().enumerate() {
                    self.keep(&mut entries, slot, node, fresh.values(index).0)?;
                }
            }
            if self.watch.poll().is_some() {
                return None;
            }
        }
        Some(entries)
    }

    /// The results of `task` that were not redundant when it began.
    fn combine(&self, task: &Task<L>, slot: &Slot) -> Entries<L> {
        let Task { rule, left, right, pairs } = task;
        let mut values = vec![L::ZERO; self.stride(slot.kind)];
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
                let node = match right {
                    Some(right) => Node::Binary(rule.operator, left.id(a), right.id(b)),
                    None => Node::Unary(rule.operator, left.id(a)),
                };
                results.push(node, &values);
                fingerprints.push(fingerprint(slot.kind, &values));
            }
            (a, b) = if b + 1 == rights { (a + 1, 0) } else { (a, b + 1) };
        }
        // In a loop of their own, these cache misses overlap.
        let redundant: Vec<_> =
            fingerprints.iter().map(|&key| self.seen.makes_redundant(slot, key)).collect();
        let mut fresh = Entries::new(values.len());
        for index in (0..results.len()).filter(|&index| !redundant[index]) {
            fresh.push(results.nodes[index], results.values(index).0);
        }
        self.watch.count(pairs.len() as u64);
        fresh
    }

    /// Stores an expression unless it is redundant. `None` means that memory or time ran out.
    fn keep(
        &mut self,
        entries: &mut Entries<L>,
        slot: &Slot,
        node: Node,
        values: &[L],
    ) -> Option<()> {
        if self.seen.insert(slot, values) {
            entries.push(node, values);
            self.stored += 1;
            self.bytes += Shelf::<L>::bytes_per_entry(values.len()) + Seen::BYTES_PER_ENTRY;
            self.afford(0)?;
            if self.stored.is_multiple_of(TASK_VALUES) && self.watch.poll().is_some() {
                return None;
            }
        }
        Some(())
    }
}

/// The operations in `slot`, in tasks of at most `size`.
fn tasks<'a, L: Lane>(
    table: &'a Table<L>,
    grammar: &'a Grammar<L>,
    slot: &'a Slot,
    size: usize,
) -> Vec<Task<'a, L>> {
    let mut tasks = Vec::new();
    for split in grammar.splits(slot) {
        let rights = match &split.right {
            Some(right) => table.shelves(right).map(Some).collect(),
            None => vec![None],
        };
        for left in table.shelves(&split.left) {
            for &right in &rights {
                let count = left.entries.len() * right.map_or(1, |right| right.entries.len());
                let parts = (0..count).step_by(size).map(|start| start..count.min(start + size));
                tasks.extend(parts.map(|pairs| Task { rule: split.rule, left, right, pairs }));
            }
        }
    }
    tasks
}
