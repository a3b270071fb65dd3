//! The kept versions, as a table.

use golf_judge::session::{Trust, Version};
use golf_judge::terminal::Align::{Left, Right};
use golf_judge::terminal::{Cell, DIM, Table};
use golf_judge::workspace::{Measure, Puzzle, Workspace};

pub fn versions(workspace: &Workspace, puzzle: &Puzzle, kept: &[(String, Vec<Version>)]) -> String {
    if kept.is_empty() {
        return "nothing is kept yet; an answer is kept when it passes a check\n".into();
    }
    // `restore --bytes` needs the bytes, whatever ranks.
    let mut measures = vec![puzzle.config.score, Measure::Bytes];
    measures.dedup();
    let sizes = measures.iter().map(|measure| (measure.name(), Right));
    let about = [("kept", Left), ("state", Left), ("file", Left)];
    let mut table = Table::new([("name", Left)].into_iter().chain(sizes).chain(about));
    for (name, versions) in kept {
        let saved = puzzle.saved(name);
        for version in versions {
            let is_current =
                saved.is_some_and(|saved| saved.source.saved() == version.source.saved());
            let state = match version.trust {
                Trust::Passed => "passed",
                Trust::Unconfirmed => "unconfirmed",
                Trust::Damaged => "damaged",
            };
            let sizes = measures.iter().map(|measure| Cell::new(measure.of(version.source.text())));
            let about = [
                Cell::new(humantime::format_rfc3339_seconds(
                    version.kept_at.max(std::time::UNIX_EPOCH),
                )),
                Cell::new(format!("{state}{}", if is_current { ", current" } else { "" })),
                Cell::new(workspace.shown(&version.path)).styled(DIM),
            ];
            table.add([Cell::new(name)].into_iter().chain(sizes).chain(about));
        }
    }
    table.render()
}
