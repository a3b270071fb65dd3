//! Answers like `[n/2,3*n+1][n%2]`: stored expressions that are each right on some rows, and a
//! stored index that picks between them.

use std::collections::{HashMap, HashSet};

use super::bucket::Term;
use super::grammar::Pricing;
use super::growth::Growth;
use super::monitor::Monitor;
use super::operator::Precedence;
use super::rows::Values;
use super::shortest::Shortest;
use super::slot::OperandSlot;
use super::space::ExpressionSpace;
use super::spelling::Spelling;
use super::typing::TypeKind;
use super::word::Word;
use super::{IntType, Query, QueryError, SearchLimits, ValueType};

const MOST_ELEMENTS: usize = 4;
/// What an answer adds to the longest of its parts.
pub const OVERHEAD: usize = "[,b][i]".len();

/// Stored rows, a bit for each.
type RowSet = u64;

/// An expression, its length in bytes, and the rows that it is right on or that pick each element.
struct Part<R> {
    term: Term,
    bytes: usize,
    rows: R,
}

pub struct Choices<'a, W> {
    space: ExpressionSpace<W>,
    growth: Growth<'a>,
    monitor: &'a Monitor<'a>,
    /// Shortest first, and one for each set of rows.
    elements: Vec<Part<RowSet>>,
    indices: Vec<Part<[RowSet; MOST_ELEMENTS]>>,
    seen: HashSet<(bool, [RowSet; MOST_ELEMENTS])>,
}

impl<'a, W: Word> Choices<'a, W> {
    pub fn new(
        query: &Query,
        limits: &SearchLimits,
        monitor: &'a Monitor<'a>,
    ) -> Result<Self, QueryError> {
        let types = [query.answer_type(), IntType::USIZE.into()];
        let roots: Vec<_> = types.into_iter().flat_map(TypeKind::all_of).collect();
        let stored_rows = limits.stored_rows.min(RowSet::BITS as usize);
        let limits = &SearchLimits { stored_rows, ..*limits };
        let space = ExpressionSpace::new(query.clone(), &roots, Pricing::Discounted, limits)?;
        let (growth, seen) = (Growth::new(limits, monitor), HashSet::new());
        Ok(Self { space, growth, monitor, elements: Vec::new(), indices: Vec::new(), seen })
    }

    /// Offers the answers whose parts are at most `length` long. Says whether that was all of them.
    pub fn search(&mut self, length: usize, found: &mut Shortest) -> bool {
        self.space.grammar.extend_to(length);
        self.growth.extend(&mut self.space, length, length);
        self.gather(length);
        let mut covers = HashMap::new();
        for index in &self.indices {
            if self.monitor.poll().is_some() {
                return false;
            }
            let count = index.rows.iter().rposition(|&rows| rows != 0).map_or(0, |last| last + 1);
            let cover = |&rows: &RowSet| {
                let first = || self.elements.iter().find(|element| element.rows & rows == rows);
                *covers.entry(rows).or_insert_with(first)
            };
            let elements: Option<Vec<_>> = index.rows[..count].iter().map(cover).collect();
            let Some(elements) = elements else { continue };
            let bytes: usize = elements.iter().map(|element| element.bytes + 1).sum();
            if bytes + index.bytes + "[][".len() <= found.ceiling()
                && self.works(&elements, index.term)
            {
                let text = |element: &&Part<_>| {
                    self.space.spell(element.term).binding(Precedence::LOOSEST)
                };
                let table =
                    format!("[{}]", elements.iter().map(text).collect::<Vec<_>>().join(","));
                found.offer(
                    0,
                    Spelling::element(&table, self.space.spell(index.term))
                        .binding(Precedence::LOOSEST),
                );
            }
        }
        self.growth.has_stored(&self.space, length, length)
    }

    /// Adds the stored expressions of `length` to the elements and the indices.
    fn gather(&mut self, length: usize) {
        let Self { space, elements, indices, seen, .. } = self;
        let stored = |value_type: ValueType| {
            let slots = TypeKind::all_of(value_type)
                .map(move |kind| OperandSlot::bare(kind, length, 0..Precedence::ALL.len()));
            let buckets = slots.flat_map(|slot| space.table.buckets(&slot).collect::<Vec<_>>());
            buckets.flat_map(|bucket| bucket.entries.iter())
        };
        let bytes = |term| space.spell(term).binding(Precedence::LOOSEST).len();
        for (term, values) in stored(space.query.answer_type()) {
            let is_right = |&row: &usize| space.rows.is_met_by(row, values.at(row));
            let rows = (0..space.rows.stored()).filter(is_right).map(|row| 1 << row).sum();
            if seen.insert((false, [rows; _])) {
                elements.push(Part { term, bytes: bytes(term), rows });
            }
        }
        for (term, values) in stored(IntType::USIZE.into()) {
            if let Some(rows) =
                partition(values, space.rows.stored()).filter(|&r| seen.insert((true, r)))
            {
                indices.push(Part { term, bytes: bytes(term), rows });
            }
        }
        elements.sort_by_key(|element| element.bytes);
    }

    /// Every element is evaluated on every row, picked or not.
    fn works(&self, elements: &[&Part<RowSet>], index: Term) -> bool {
        let Self { space, .. } = self;
        let is_met = |row| {
            let values: Vec<_> =
                elements.iter().map(|e| space.value(e.term, row)).collect::<Option<_>>()?;
            let picked = values.get(usize::try_from(space.value(index, row)?.widen()).ok()?)?;
            Some(space.rows.is_met_by(row, *picked))
        };
        (space.rows.stored()..space.rows.count()).all(|row| is_met(row) == Some(true))
    }
}

/// The rows that pick each element, if `values` make an index that picks more than one.
fn partition<W: Word>(values: Values<W>, rows: usize) -> Option<[RowSet; MOST_ELEMENTS]> {
    let mut parts = [0; _];
    for row in 0..rows {
        *parts.get_mut(usize::try_from(values.at(row).widen()).ok()?)? |= 1 << row;
    }
    (parts.iter().filter(|&&rows| rows != 0).count() > 1).then_some(parts)
}
