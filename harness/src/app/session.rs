//! What the commands that judge share: a workspace and the tools.

use std::sync::Arc;

use anyhow::Result;

use super::kept::KeptVersions;
use crate::build::{Site, Toolchain};
use crate::cache::Cache;
use crate::check::{Depth, Plan, check};
use crate::process::Cancel;
use crate::report::{PuzzleReport, Report};
use crate::tools::{Progress, Tools};
use crate::visible::visible;
use crate::workspace::{Selection, Workspace};

pub struct Session {
    pub workspace: Workspace,
    pub tools: Tools,
}

impl Session {
    pub fn open(
        workspace: Workspace,
        jobs: usize,
        rerun: bool,
        cancel: Cancel,
        on_progress: fn(Progress),
    ) -> Result<Self> {
        let toolchain = Toolchain::find(workspace.root())?;
        let cache = Cache::open(&workspace.root().join("target/golf"))?;
        let (tools, on_progress) = (Tools::new(toolchain, cache, cancel)?, Arc::new(on_progress));
        Ok(Self { workspace, tools: Tools { jobs, rerun, on_progress, ..tools } })
    }

    /// `golf check`, and the first step of the commands that show a ranking.
    pub fn check(&self, selection: &Selection, plan: Plan) -> Result<Report> {
        let mut report = check(&self.tools, selection, plan)?;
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
