//! Where a golfer stands: one line a puzzle, and totals.

use golf_judge::report::{Measure, PuzzleReport, Report};
use serde::Serialize;

/// What the record earns on code.golf.
pub const FULL_POINTS: usize = 1000;

#[derive(Serialize)]
pub struct Summary {
    /// By category, then name.
    pub puzzles: Vec<Standing>,
    pub totals: Totals,
    pub unsolved: Vec<String>,
}

/// A solved puzzle. `record`, `gap` and `points` are in its `measure`.
#[derive(Serialize)]
pub struct Standing {
    pub puzzle: String,
    pub category: Option<String>,
    pub answer: String,
    pub measure: Measure,
    /// The least of each, which two answers may hold.
    pub bytes: usize,
    pub chars: usize,
    pub record: Option<usize>,
    pub gap: Option<isize>,
    pub points: Option<usize>,
}

/// The last three are of the puzzles that have a record, if any does.
#[derive(Serialize)]
pub struct Totals {
    pub solved: usize,
    pub bytes: usize,
    pub chars: usize,
    pub record: Option<usize>,
    pub gap: Option<isize>,
    pub points: Option<usize>,
}

impl Summary {
    pub fn of(report: &Report) -> Self {
        let mut puzzles = Vec::from_iter(report.puzzles.iter().filter_map(Standing::of));
        puzzles.sort_by_key(|it| (it.category.is_none(), it.category.clone()));
        let unsolved = report.puzzles.iter().filter(|it| it.best(it.measure).is_none());
        let all = || puzzles.iter();
        let totals = Totals {
            solved: puzzles.len(),
            bytes: all().map(|it| it.bytes).sum(),
            chars: all().map(|it| it.chars).sum(),
            record: all().filter_map(|it| it.record).reduce(usize::saturating_add),
            gap: all().filter_map(|it| it.gap).reduce(isize::saturating_add),
            points: all().filter_map(|it| it.points).reduce(usize::saturating_add),
        };
        Self { puzzles, totals, unsolved: unsolved.map(|it| it.name.clone()).collect() }
    }
}

impl Standing {
    fn of(puzzle: &PuzzleReport) -> Option<Self> {
        let (best, record) = (puzzle.best(puzzle.measure)?, puzzle.record);
        let size = best.size(puzzle.measure);
        Some(Self {
            puzzle: puzzle.name.clone(),
            category: puzzle.category.clone(),
            answer: best.name.clone(),
            measure: puzzle.measure,
            bytes: puzzle.best(Measure::Bytes)?.bytes,
            chars: puzzle.best(Measure::Chars)?.chars,
            record,
            gap: record.map(|record| size as isize - record as isize),
            points: record.map(|record| points(size, record)),
        })
    }

    pub fn size(&self) -> usize {
        if self.measure == Measure::Bytes { self.bytes } else { self.chars }
    }
}

/// The site's points within one language. An answer that beats the record would be the new one.
fn points(size: usize, record: usize) -> usize {
    (FULL_POINTS * record.min(size) + size / 2) / size.max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_the_records_share_of_the_size_rounded() {
        assert_eq!(
            [(98, 94), (94, 94), (90, 94), (16, 1)].map(|(size, record)| points(size, record)),
            [959, 1000, 1000, 63]
        );
    }
}
