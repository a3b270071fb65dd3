//! Stored expressions of one kind, length and precedence, indexed by their values.

use std::ops::Range;

use super::bounds::Bounds;
use super::rows::Values;
use super::word::{Width, Word};

/// How many rows are indexed.
const INDEXED_ROWS: usize = 4;

/// A stored expression's place in the table.
#[derive(Clone, Copy, Debug)]
pub struct Id(pub u32);

/// The outermost part of a stored expression. An operation names its rule by id.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    Literal(u32),
    Variable(u32),
    Unary(u16, Id),
    Binary(u16, Id, Id),
}

/// Expressions with their values.
pub struct Entries<W> {
    pub terms: Vec<Term>,
    /// `stride` for each term.
    values: Vec<W>,
    stride: usize,
}

impl<W: Word> Entries<W> {
    pub fn new(stride: usize) -> Self {
        Self { terms: Vec::new(), values: Vec::new(), stride }
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Term, Values<'_, W>)> {
        self.terms.iter().copied().zip(self.values.chunks(self.stride).map(Values))
    }

    pub fn push(&mut self, term: Term, values: &[W]) {
        self.terms.push(term);
        self.values.extend_from_slice(values);
    }

    #[inline(always)]
    pub fn values(&self, index: usize) -> Values<'_, W> {
        Values(&self.values[index * self.stride..][..self.stride])
    }
}

/// One level of a trie: the distinct values on one row, among entries that agree on earlier rows.
pub struct Layer<W> {
    pub values: Vec<W>,
    /// Where each value's children start in the next layer, or among the entries after the last.
    starts: Vec<u32>,
}

impl<W: Word> Layer<W> {
    pub fn children(&self, index: u32) -> Range<u32> {
        self.starts[index as usize]..self.starts[index as usize + 1]
    }

    /// The parts of `siblings` that lie on the arc of `bounds`, or all of them if they are few.
    #[inline(always)]
    pub fn narrow(
        &self,
        siblings: Range<u32>,
        bounds: Bounds<W>,
        width: Width<W>,
    ) -> [Range<u32>; 2] {
        if siblings.len() <= 16 || bounds.span == width.mask {
            return [siblings, 0..0];
        }
        let Range { start: first, end: last } = siblings;
        let (values, end) = (&self.values[first as usize..last as usize], bounds.end(width));
        let from = first + values.partition_point(|&value| value < bounds.start) as u32;
        if bounds.span == W::ZERO {
            return [from..last.min(from + 1), 0..0];
        }
        let to = first + values.partition_point(|&value| value <= end) as u32;
        if bounds.start <= end { [from..to, 0..0] } else { [first..to, from..last] }
    }
}

pub struct Bucket<W> {
    /// The rest are numbered on from this one.
    pub first: Id,
    /// In order of their values on the indexed rows.
    pub entries: Entries<W>,
    pub layers: Vec<Layer<W>>,
}

impl<W: Word> Bucket<W> {
    pub fn new(first: Id, unsorted: Entries<W>) -> Self {
        let depth = unsorted.stride.min(INDEXED_ROWS);
        let mut order: Vec<_> = (0..unsorted.len() as u32).map(|index| (W::ZERO, index)).collect();
        let mut layers: Vec<_> =
            (0..depth).map(|_| Layer { values: Vec::new(), starts: vec![0] }).collect();
        index(&unsorted, &mut order, 0, &mut layers);

        let mut entries = Entries::new(unsorted.stride);
        entries.terms.reserve_exact(unsorted.len());
        entries.values.reserve_exact(unsorted.values.len());
        for (_, index) in order {
            entries.push(unsorted.terms[index as usize], unsorted.values(index as usize).0);
        }
        Self { first, entries, layers }
    }

    pub fn id(&self, index: usize) -> Id {
        Id(self.first.0 + index as u32)
    }

    /// At most what a bucket takes for each entry of `stride` values.
    pub fn bytes_per_entry(stride: usize) -> usize {
        let layers = stride.min(INDEXED_ROWS) * (size_of::<W>() + size_of::<u32>());
        size_of::<Term>() + stride * size_of::<W>() + layers
    }
}

/// Sorts `order` by the rows from `row` on, and appends what it finds to their `layers`.
fn index<W: Word>(
    entries: &Entries<W>,
    order: &mut [(W, u32)],
    row: usize,
    layers: &mut [Layer<W>],
) {
    let Some((layer, deeper)) = layers.split_first_mut() else { return };
    for (key, index) in order.iter_mut() {
        *key = entries.values(*index as usize).0[row];
    }
    order.sort_unstable_by_key(|&(key, _)| key);
    for run in order.chunk_by_mut(|a, b| a.0 == b.0) {
        layer.values.push(run[0].0);
        index(entries, run, row + 1, deeper);
        let entries_so_far = layer.starts[layer.starts.len() - 1] as usize + run.len();
        layer.starts.push(deeper.first().map_or(entries_so_far, |next| next.values.len()) as u32);
    }
}
