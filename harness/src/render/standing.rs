//! One line on where an answer stands, for `add`, `watch` and `restore`.

use std::cmp::Ordering;

use super::{BAD, DIM, GOOD, STRONG, checked, paint};
use crate::report::{PuzzleReport, SolutionReport};
use crate::visible::visible;

/// `before` is its size at the last save, and `rival` the best other answer in its form.
pub fn standing(
    puzzle: &PuzzleReport,
    solution: &SolutionReport,
    before: Option<usize>,
    rival: Option<&SolutionReport>,
) -> String {
    let mark = if solution.passed() { paint(GOOD, "✓") } else { paint(BAD, "✗") };
    let name = paint(STRONG, visible(format!("{}/{}", puzzle.name, solution.name)));
    let change = before.map(|before| format!(" ({:+})", solution.bytes as isize - before as isize));
    let distance = rival.filter(|_| !solution.reference).map(|rival| {
        let (gap, name) = (solution.bytes.abs_diff(rival.bytes), visible(&rival.name));
        match solution.bytes.cmp(&rival.bytes) {
            Ordering::Less => format!(", {gap} ahead of {name}"),
            Ordering::Equal => format!(", level with {name}"),
            Ordering::Greater => format!(", {gap} behind {name}"),
        }
    });
    let checked =
        paint(if solution.passed() { DIM } else { BAD }, visible(checked(puzzle, solution)));
    let (change, distance) = (change.unwrap_or_default(), distance.unwrap_or_default());
    format!("{mark} {name}  {} bytes{change}{distance}  {checked}\n", solution.bytes)
}
