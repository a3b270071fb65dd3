//! `golf versions`: what is kept of a puzzle's answers.

use anyhow::Result;
use golf_judge::session::{KeptVersions, Version};
use golf_judge::workspace::{Puzzle, Workspace};

/// The versions under `name`, or under every name.
pub fn versions(
    workspace: &Workspace,
    puzzle: &Puzzle,
    name: Option<String>,
) -> Result<Vec<(String, Vec<Version>)>> {
    let names = match name {
        Some(name) => vec![KeptVersions::known_name(workspace, &puzzle.name, name)?],
        None => KeptVersions::names(workspace, &puzzle.name),
    };
    let kept =
        |name: &str| KeptVersions::of(workspace, &puzzle.name, name).versions(puzzle.config.score);
    Ok(names.iter().map(|name| (name.clone(), kept(name))).collect())
}
