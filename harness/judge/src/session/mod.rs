//! What the commands that judge share: a workspace and the tools.

mod cache_folder;
mod kept;
pub mod long_inputs;
mod prove;

use std::sync::Arc;

use anyhow::Result;
pub use cache_folder::clean;
use cache_folder::{CacheFolder, is_read_only};
pub use kept::{KeptVersions, Trust, Version, save_answer};

use crate::build::Toolchain;
use crate::check::{Depth, Plan, check};
use crate::pool;
use crate::process::Cancel;
use crate::report::{PuzzleReport, Report};
use crate::tools::{Progress, Tools};
use crate::visible::visible;
use crate::workspace::{Selection, Workspace};

pub struct Session {
    pub workspace: Workspace,
    pub tools: Tools,
    /// Last, so that a temporary one outlives the tools.
    cache_folder: CacheFolder,
}

impl Session {
    /// It works on every core.
    pub fn open(workspace: Workspace, cancel: Cancel, on_progress: fn(Progress)) -> Result<Self> {
        let toolchain = Toolchain::find()?;
        let (cache, cache_folder) = cache_folder::open(&workspace)?;
        let (tools, on_progress) = (Tools::new(toolchain, cache, cancel)?, Arc::new(on_progress));
        Ok(Self {
            tools: Tools {
                jobs: pool::cores(),
                workspace: Some(workspace.clone()),
                on_progress,
                ..tools
            },
            workspace,
            cache_folder,
        })
    }

    /// `golf check`, and the first step of the commands that show a ranking.
    pub fn check(&self, selection: &Selection, plan: Plan) -> Result<Report> {
        let mut report = check(&self.tools, selection, plan)?;
        let kept =
            report.puzzles.iter().map(|puzzle| self.keep(puzzle, plan)).fold(Ok(()), Result::and);
        report.notes.extend(self.storage_note(kept));
        Ok(report)
    }

    /// Keeps each answer that has passed a full check, and each long input that failed one.
    pub fn keep(&self, puzzle: &PuzzleReport, plan: Plan) -> Result<()> {
        long_inputs::save(&self.tools.cache, puzzle);
        if plan.depth != Depth::Stored && puzzle.has_own_flags {
            for solution in puzzle.solutions.iter().filter(|solution| solution.rank.is_some()) {
                KeptVersions::of(&self.workspace, &puzzle.name, &solution.name)
                    .keep(&solution.source)?;
            }
        }
        Ok(())
    }

    /// One note on all that could not be stored in the workspace.
    pub fn storage_note(&self, kept: Result<()>) -> Option<String> {
        let note = match (self.cache_folder.note(), kept) {
            (note, Ok(())) => note?,
            (Some(note), Err(error)) if is_read_only(&error) => note + " and no version is kept",
            (_, Err(error)) => format!("no version was kept: {error:#}"),
        };
        Some(visible(note))
    }
}
