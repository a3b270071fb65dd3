//! `golf restore`: the shortest kept version that still passes.

use anyhow::{Context, Result};
use golf_judge::check::{Plan, check_puzzle};
use golf_judge::report::PuzzleReport;
use golf_judge::session::{KeptVersions, Session, save_answer};
use golf_judge::workspace::Puzzle;

/// The check of the version that was restored or, if none passes, of the shortest.
pub fn restore(
    session: &Session,
    puzzle: &Puzzle,
    name: String,
    bytes: Option<usize>,
) -> Result<PuzzleReport> {
    let name = KeptVersions::known_name(&session.workspace, &puzzle.name, name)?;
    let mut versions =
        KeptVersions::of(&session.workspace, &puzzle.name, &name).versions(puzzle.config.score);
    versions.retain(|version| bytes.is_none_or(|bytes| version.source.bytes() == bytes));
    let mut first_failure = None;
    for version in versions {
        let solution = [puzzle.solution(&name, version.source)?];
        let report = check_puzzle(&session.tools, puzzle, &solution, Plan::default())?;
        if report.solutions[0].passed() {
            save_answer(&session.workspace, puzzle, &solution[0])?;
            return Ok(report);
        }
        first_failure.get_or_insert(report);
    }
    first_failure.context("no kept version has that size; `golf versions` lists them")
}
