//! What the commands that judge share: a workspace and a checker.

use anyhow::{Result, ensure};

use super::kept::KeptVersions;
use crate::build::{Builder, Site, Toolchain};
use crate::cache::Cache;
use crate::check::{Checker, Depth, Plan, Progress};
use crate::exec::Stage;
use crate::process::{Interrupted, interrupted};
use crate::report::{PuzzleReport, Report};
use crate::visible::visible;
use crate::workspace::{Selection, Workspace};

pub struct Session {
    pub workspace: Workspace,
    pub checker: Checker,
}

impl Session {
    pub fn open(
        workspace: Workspace,
        jobs: usize,
        rerun: bool,
        on_progress: fn(Progress),
    ) -> Result<Self> {
        let toolchain = Toolchain::find(workspace.root())?;
        let cache = Cache::open(&workspace.root().join("target/golf"))?;
        let stage = Stage::new(&cache)?.into();
        let (builder, on_progress) = (Builder { toolchain, cache }, Box::new(on_progress));
        Ok(Self { workspace, checker: Checker { builder, stage, jobs, rerun, on_progress } })
    }

    /// `golf check`, and the first step of the commands that show a ranking.
    pub fn check(&self, selection: &Selection, plan: Plan) -> Result<Report> {
        let mut report = self.checker.check(selection, plan);
        ensure!(!interrupted(), Interrupted);
        if let Err(error) = report.puzzles.iter().try_for_each(|puzzle| self.keep(puzzle, plan)) {
            report.notes.push(visible(format!("no version was kept: {error:#}")));
        }
        Ok(report)
    }

    /// Keeps each answer that has passed a full check.
    pub fn keep(&self, puzzle: &PuzzleReport, plan: Plan) -> Result<()> {
        if plan.depth != Depth::Stored && plan.site == Site::default() {
            for solution in puzzle.solutions.iter().filter(|solution| solution.rank.is_some()) {
                KeptVersions::of(&self.workspace, &puzzle.name, &solution.name)
                    .keep(&solution.source)?;
            }
        }
        Ok(())
    }
}
