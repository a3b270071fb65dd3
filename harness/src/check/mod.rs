//! The one pipeline: build, run the stored cases, run generated inputs, report.

mod coverage;
mod deck;
mod entry;
mod feed;
mod generated;
mod ledger;
mod plan;
mod ruling;
mod screen;
mod simplify;
mod single;
mod stored;
mod sweep;
mod trial;
mod vetting;

use std::sync::Arc;

use anyhow::Result;

pub use plan::{Depth, Plan, Shard};

pub use ruling::{Question, tidy_stderr};
pub use screen::{Example, Screened};
pub use single::{Expected, Tried};
pub use trial::Trial;

use crate::build::{Builder, Site};
use crate::exec::Stage;
use crate::problem::Problems;
use crate::process::{Guards, interrupted};
use crate::report::{Measure, PuzzleReport, Rejected, Report, SolutionReport, Verdict};
use crate::workspace::{Puzzle, Selected, Selection, Solution};

pub struct Checker {
    pub builder: Builder,
    pub stage: Arc<Stage>,
    pub jobs: usize,
    /// Whether to ignore cached results. Cached programs are still used.
    pub rerun: bool,
    pub on_progress: Box<dyn Fn(Progress) + Send + Sync>,
}

/// How far one step of the work has come.
pub struct Progress<'a> {
    pub step: &'a str,
    pub done: u64,
    pub total: Option<u64>,
}

impl Checker {
    /// Checks all that is sound, and gathers the problems of the rest.
    pub fn check(&self, selection: &Selection, plan: Plan) -> Report {
        let mut problems = selection.problems.clone();
        let mut puzzles = Vec::new();
        for Selected { puzzle, solutions, whole, sound } in &selection.puzzles {
            let trial = Trial::new(self, puzzle, plan);
            if *sound {
                puzzles.extend(problems.keep(trial.report(solutions, *whole)));
            } else {
                problems.keep(trial.vet());
            }
            if interrupted() {
                break;
            }
        }
        let has_generated =
            puzzles.iter().flat_map(|puzzle| &puzzle.solutions).any(|s| s.generated > 0);
        let unbatched = (has_generated && !self.stage.can_batch()).then_some(
            "there is no batch runtime here, so each generated input got a fresh process",
        );
        let notes =
            Guards::available().gaps().into_iter().chain(unbatched).map(String::from).collect();
        Report { format: Report::FORMAT, site: plan.site.name(), puzzles, notes, problems }
    }

    /// Checks and ranks `solutions`, which need not be the puzzle's own, or saved at all.
    pub fn check_all(
        &self,
        puzzle: &Puzzle,
        solutions: &[Solution],
        plan: Plan,
    ) -> Result<PuzzleReport> {
        Trial::new(self, puzzle, plan).report(solutions, false)
    }

    pub fn check_one(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        plan: Plan,
    ) -> Result<SolutionReport> {
        Ok(self.check_all(puzzle, std::slice::from_ref(solution), plan)?.solutions.remove(0))
    }
}

impl Trial<'_> {
    fn report(&self, solutions: &[Solution], with_known_wrong: bool) -> Result<PuzzleReport> {
        // A near miss proves something only if it meets the inputs and flags that it was made for.
        let is_usual = self.plan.depth == Depth::Samples && self.plan.site == Site::default();
        let near_misses = &self.puzzle.known_wrong.programs[..];
        let near_misses = if with_known_wrong && is_usual { near_misses } else { &[] };
        let entries: Vec<_> = solutions.iter().chain(near_misses).map(|s| self.entry(s)).collect();

        self.build_ahead(&entries);
        let mut known_wrong = self.vet()?;
        let mut reports = self.run_stored(&entries)?;
        self.run_generated(&entries, &mut reports)?;

        let mut problems = Problems::default();
        for SolutionReport { path, verdict, failure, .. } in reports.split_off(solutions.len()) {
            match failure {
                Some(failure) if verdict == Verdict::CompileError => problems.add(format!(
                    "{path}: a known-wrong program must build, or it tests nothing; fix it\n{}",
                    failure.message
                )),
                Some(failure) => known_wrong.push(Rejected { path, failure }),
                None => problems.add(format!(
                    "{path}: this known-wrong program passes; add a case that rejects it, or remove it"
                )),
            }
        }
        problems.into_result()?;
        let mut report = PuzzleReport {
            name: self.puzzle.name.clone(),
            domain: self.puzzle.config.domain.clone(),
            solutions: reports,
            known_wrong: if with_known_wrong { known_wrong } else { Vec::new() },
        };
        report.rank(Measure::Bytes);
        Ok(report)
    }
}
