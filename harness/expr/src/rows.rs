//! The query's rows as the search wants them: merged, encoded, and the most telling first.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use super::bounds::Bounds;
use super::operator::{Operator, Side};
use super::typing::{TypeKind, TypingRule};
use super::word::{Width, Word};
use super::{Allowed, Query, QueryError};

/// An expression's value on each row. A constant holds just one.
#[derive(Clone, Copy)]
pub struct Values<'a, W>(pub &'a [W]);

impl<W: Word> Values<'_, W> {
    #[inline(always)]
    pub fn at(self, row: usize) -> W {
        self.0[row.min(self.0.len() - 1)]
    }

    pub fn is_constant(self) -> bool {
        self.0.len() == 1
    }
}

/// The right bit patterns for one row: sorted ranges that do not overlap.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Target(Vec<RangeInclusive<u128>>);

impl Target {
    fn new<W: Word>(width: Width<W>, allowed: &Allowed) -> Self {
        let mut ranges = Vec::new();
        for range in &allowed.0 {
            let (start, end) = (width.encode(*range.start()), width.encode(*range.end()));
            match (width.is_greater(start, end), start <= end) {
                (true, _) => {}
                (false, true) => ranges.push(start.widen()..=end.widen()),
                // From a negative number to a positive one.
                (false, false) => {
                    ranges.extend([0..=end.widen(), start.widen()..=width.mask.widen()]);
                }
            }
        }
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
        Self(ranges)
    }

    fn intersect(&self, other: &Self) -> Self {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        let shared = pairs.map(|(a, b)| *a.start().max(b.start())..=*a.end().min(b.end()));
        Self(shared.filter(|range| !range.is_empty()).collect())
    }

    /// The shortest arc around the ranges leaves out the widest gap between them.
    fn bounds<W: Word>(&self, width: Width<W>) -> Bounds<W> {
        let starts = self.0.iter().cycle().skip(1).map(|range| W::truncate(*range.start()));
        let ends = self.0.iter().map(|range| W::truncate(*range.end()));
        let arcs = starts.zip(ends).map(|(start, end)| Bounds::arc(width, start, end));
        arcs.min_by_key(|arc| arc.span).unwrap_or(Bounds::any(width))
    }
}

struct Row {
    /// The first row of the query that has these variables.
    index: usize,
    target: Target,
}

pub struct Rows<W> {
    /// By variable, then by row.
    variables: Vec<Vec<W>>,
    /// The operations around the answer, outermost first, with the values of their other operands.
    pub surroundings: Vec<(TypingRule<W>, Side, Vec<W>)>,
    targets: Vec<Target>,
    stored: usize,
    /// The type of the goal.
    pub width: Width<W>,
}

impl<W: Word> Rows<W> {
    pub fn new(query: &Query, most_stored: usize) -> Result<Self, QueryError> {
        let width = Width::of(query.goal_type());
        let rows = most_telling_first(merged(query, width)?, width);
        let column = |width: Width<W>, values: &[i128]| -> Vec<W> {
            rows.iter().map(|row| width.encode(values[row.index])).collect()
        };
        let variables =
            query.variables.iter().map(|v| column(Width::of(v.value_type), &v.values)).collect();

        let (int_width, kind) = (Width::of(query.int_type), TypeKind::typed(query.int_type));
        let remainder =
            query.modulus.map(|m| (Operator::Rem, Side::Left, vec![int_width.encode(m)]));
        let others = query.surroundings.iter().map(|outer| {
            let mut values = column(int_width, &outer.values);
            if values.iter().all(|&value| value == values[0]) {
                values.truncate(1);
            }
            (outer.operator, outer.hole, values)
        });
        let surroundings = remainder.into_iter().chain(others).map(|(operator, hole, values)| {
            let rule = TypingRule::new(u16::MAX, kind, operator, kind);
            (rule.expect("surroundings are operators on integers"), hole, values)
        });
        let (surroundings, stored) = (surroundings.collect(), rows.len().min(most_stored));
        let targets = rows.into_iter().map(|row| row.target).collect();
        Ok(Self { variables, surroundings, targets, stored, width })
    }

    pub fn count(&self) -> usize {
        self.targets.len()
    }

    /// How many rows, from the first, the table has values for.
    pub fn stored(&self) -> usize {
        self.stored
    }

    /// Where the goal is to tell classes of rows apart.
    pub fn class(&self, row: usize) -> usize {
        *self.targets[row].0[0].start() as usize
    }

    /// Whether an answer with this value meets the goal from within its surroundings.
    pub fn is_met_by(&self, row: usize, value: W) -> bool {
        let result =
            self.surroundings.iter().rev().try_fold(value, |inner, (rule, hole, values)| {
                let (left, right) = hole.arrange(inner, Values(values).at(row));
                rule.apply(left, right)
            });
        result.is_some_and(|result| self.allows(row, result))
    }

    pub fn variable(&self, index: usize) -> Values<'_, W> {
        Values(&self.variables[index])
    }

    pub fn allows(&self, row: usize, value: W) -> bool {
        self.targets[row].0.iter().any(|range| range.contains(&value.widen()))
    }

    /// Whether the bounds of `row` may hold values that it does not allow.
    pub fn has_gaps(&self, row: usize) -> bool {
        self.targets[row].0.len() > 1
    }

    pub fn bounds(&self, row: usize) -> Bounds<W> {
        self.targets[row].bounds(self.width)
    }
}

/// One row for each distinct assignment of the variables.
fn merged<W: Word>(query: &Query, width: Width<W>) -> Result<Vec<Row>, QueryError> {
    let remainders = query.modulus.map(|modulus| {
        let largest = modulus.wrapping_sub(1);
        let least = if width.is_signed() { -largest } else { 0 };
        Target::new(width, &Allowed(vec![least..=largest]))
    });
    let of_value = |allowed| {
        let target = Target::new(width, &allowed);
        remainders.as_ref().map(|all| all.intersect(&target)).unwrap_or(target)
    };
    let of_class = |&class: &usize| Target(vec![class as u128..=class as u128]);
    let targets: Vec<_> = match query.goal.allowed() {
        Some(allowed) => allowed.into_iter().map(of_value).collect(),
        None => query.goal.classes().iter().map(of_class).collect(),
    };
    let mut rows = Vec::<Row>::new();
    let mut positions = HashMap::new();
    for (index, target) in targets.into_iter().enumerate() {
        if target.0.is_empty() {
            return Err(QueryError::NothingAllowed { row: index + 1 });
        }
        let columns = query
            .variables
            .iter()
            .map(|v| &v.values)
            .chain(query.surroundings.iter().map(|s| &s.values));
        let inputs: Vec<_> = columns.map(|values| values[index]).collect();
        match positions.entry(inputs) {
            Entry::Vacant(position) => {
                position.insert(rows.len());
                rows.push(Row { index, target });
            }
            Entry::Occupied(position) => {
                let first = &mut rows[*position.get()];
                first.target = first.target.intersect(&target);
                if first.target.0.is_empty() {
                    let (first_row, row) = (first.index + 1, index + 1);
                    return Err(QueryError::Contradiction { first_row, row });
                }
            }
        }
    }
    Ok(rows)
}

/// Most fillings die on the first rows, so those should differ from each other and be hard to
/// meet by chance: narrow goals before wide ones, large numbers before small ones.
fn most_telling_first<W: Word>(mut rows: Vec<Row>, width: Width<W>) -> Vec<Row> {
    fastrand::Rng::with_seed(0).shuffle(&mut rows);
    let mut repeats = HashMap::new();
    let mut keyed: Vec<_> = (rows.into_iter())
        .map(|row| {
            let repeat = *repeats.entry(row.target.clone()).and_modify(|n| *n += 1).or_insert(0);
            let bounds = row.target.bounds(width);
            let size = width.magnitude(bounds.start).significant_bits();
            ((repeat, bounds.span, std::cmp::Reverse(size)), row)
        })
        .collect();
    keyed.sort_by_key(|(key, _)| *key);
    keyed.into_iter().map(|(_, row)| row).collect()
}
