//! The names that a shell may offer.

use golf_judge::problem::Problems;
use golf_judge::session::KeptVersions;
use golf_judge::workspace::Workspace;

/// Each puzzle.
pub fn puzzles(workspace: &Workspace) -> Vec<String> {
    workspace.puzzle_names(&mut Problems::default())
}

/// `PUZZLE/NAME` for each saved solution.
pub fn solutions(workspace: &Workspace) -> Vec<String> {
    in_each_puzzle(workspace, |puzzle| workspace.solution_names(puzzle))
}

/// `PUZZLE/NAME` for each answer with kept versions, deleted ones too.
pub fn kept(workspace: &Workspace) -> Vec<String> {
    in_each_puzzle(workspace, |puzzle| KeptVersions::names(workspace, puzzle))
}

/// The stored cases of the puzzle that `selector` lies in.
pub fn cases(workspace: &Workspace, selector: &str) -> Vec<String> {
    let cases = workspace.puzzle(selector).into_iter().flat_map(|puzzle| puzzle.cases);
    cases.map(|case| case.name).collect()
}

fn in_each_puzzle(workspace: &Workspace, names: impl Fn(&str) -> Vec<String>) -> Vec<String> {
    let selectors =
        |puzzle: String| names(&puzzle).into_iter().map(move |name| format!("{puzzle}/{name}"));
    puzzles(workspace).into_iter().flat_map(selectors).collect()
}
