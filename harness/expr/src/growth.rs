//! Fills the table, one length at a time, keeping one expression for each vector of values.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::SearchLimits;
use super::bucket::{Bucket, Entries, Term};
use super::monitor::Monitor;
use super::operator::Precedence;
use super::seen::{Seen, fingerprint};
use super::slot::OperandSlot;
use super::space::ExpressionSpace;
use super::table::Level;
use super::threads::on_threads;
use super::typing::TypingRule;
use super::word::Word;

/// Values computed by one task: few enough to notice a deadline in time.
const TASK_VALUES: usize = 1 << 15;
/// Tasks that each thread does before the results are merged.
const WAVE_TASKS: usize = 16;
/// A level is not begun without room for this many times the last one.
const LEAST_GROWTH: usize = 3;

/// In a table of more bytes than this, nearly every new entry misses the processor's caches.
const LARGE: usize = 48 << 20;

/// Some of the ways to combine two buckets, numbered with the right operand changing fastest.
struct Pairs<'a, W> {
    rule: TypingRule<W>,
    left: &'a Bucket<W>,
    right: Option<&'a Bucket<W>>,
    pairs: Range<usize>,
}

pub struct Growth<'a> {
    limits: SearchLimits,
    monitor: &'a Monitor<'a>,
    seen: Seen,
    stored: usize,
    bytes: usize,
    /// What the last call of `extend` added.
    last_bytes: usize,
    /// Set when a level could not be finished.
    halted: bool,
}

impl<'a> Growth<'a> {
    pub fn new(limits: &SearchLimits, monitor: &'a Monitor<'a>) -> Self {
        let (limits, seen) = (*limits, Seen::default());
        Self { limits, monitor, seen, stored: 0, bytes: 0, last_bytes: 0, halted: false }
    }

    /// Stores the expressions of up to `most` that fit in an answer of `length`, as far as memory
    /// and time allow.
    pub fn extend<W: Word>(&mut self, space: &mut ExpressionSpace<W>, length: usize, most: usize) {
        if self.halted || self.has_stored(space, length, most) {
            return;
        }
        let bytes_before = self.bytes;
        if self.add_levels(space, length, most).is_none() {
            (self.halted, self.seen) = (true, Seen::default());
        }
        self.last_bytes = self.bytes - bytes_before;
    }

    /// By how many bytes the stored expressions are best kept shorter than the answers.
    pub fn lag(&self) -> usize {
        if self.bytes > LARGE { 5 } else { 4 }
    }

    /// Whether `extend` has nothing to add.
    pub fn has_stored<W: Word>(
        &self,
        space: &ExpressionSpace<W>,
        length: usize,
        most: usize,
    ) -> bool {
        let ExpressionSpace { grammar, table, .. } = space;
        grammar.kinds.iter().all(|&kind| table.length(kind) >= grammar.room(kind, length).min(most))
    }

    fn add_levels<W: Word>(
        &mut self,
        space: &mut ExpressionSpace<W>,
        length: usize,
        most: usize,
    ) -> Option<()> {
        self.afford(self.last_bytes.saturating_mul(LEAST_GROWTH))?;
        let kinds = space.grammar.kinds.clone();
        for (part, &kind) in (1..=most).flat_map(|part| kinds.iter().map(move |kind| (part, kind)))
        {
            if space.table.length(kind) >= part || space.grammar.room(kind, length) < part {
                continue;
            }
            let mut level = Level::default();
            // Tightest first, since an expression makes a looser one of its length redundant.
            for precedence in (0..Precedence::ALL.len()).rev() {
                let entries = self
                    .entries(space, &OperandSlot::bare(kind, part, precedence..precedence + 1))?;
                level[precedence] = space.table.add_bucket(entries);
            }
            space.table.add_level(kind, level);
        }
        Some(())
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

    fn entries<W: Word>(
        &mut self,
        space: &ExpressionSpace<W>,
        slot: &OperandSlot,
    ) -> Option<Entries<W>> {
        let ExpressionSpace { grammar, rows, .. } = space;
        let stride = if slot.kind.is_constant() { 1 } else { rows.stored() };
        let mut entries = Entries::new(stride);
        for literal in grammar.literals(slot).into_iter().flatten() {
            self.keep(&mut entries, slot, Term::Literal(literal), &[W::truncate(literal.into())])?;
        }
        for index in grammar.variables(slot) {
            let values = &rows.variable(index).0[..stride];
            self.keep(&mut entries, slot, Term::Variable(index as u32), values)?;
        }
        let tasks = tasks(space, slot, TASK_VALUES.div_ceil(stride));
        // Merging in the order of the tasks makes the table the same for any number of threads.
        let jobs = self.limits.jobs.max(1);
        for wave in tasks.chunks(if jobs == 1 { 1 } else { jobs.saturating_mul(WAVE_TASKS) }) {
            let jobs = jobs.min(wave.len().div_ceil(WAVE_TASKS));
            let (next, done) =
                (AtomicUsize::new(0), Vec::from_iter(wave.iter().map(|_| OnceLock::new())));
            on_threads(jobs, || {
                while let Some((task, done)) =
                    wave.iter().zip(&done).nth(next.fetch_add(1, Relaxed))
                {
                    done.get_or_init(|| self.combine(task, slot, stride));
                }
            });
            for fresh in done.into_iter().flat_map(OnceLock::into_inner) {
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
    fn combine<W: Word>(&self, task: &Pairs<W>, slot: &OperandSlot, stride: usize) -> Entries<W> {
        let Pairs { rule, left, right, pairs } = task;
        let mut values = vec![W::ZERO; stride];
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
                    Some(right) => Term::Binary(rule.id, left.id(a), right.id(b)),
                    None => Term::Unary(rule.id, left.id(a)),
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
    fn keep<W: Word>(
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
    ExpressionSpace { grammar, table, .. }: &'a ExpressionSpace<W>,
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
