//! Which bytes count in a source that is not read as part of its puzzle, such as one from git.

use std::path::Path;

use super::config::Config;
use super::reading::config_of;
use super::root::Workspace;
use super::solution::Source;
use crate::signature::split_line;

/// `source` as it would be scored today, under this name.
pub fn scored(workspace: &Workspace, puzzle: &str, answer: &str, source: Source) -> Source {
    if split_line(source.text()).is_none() && source.uncounted().is_none() {
        return source;
    }
    scored_under(&config_of(workspace, puzzle), answer, source)
}

/// `source` as it is scored in the file at `path`: `PUZZLE/NAME.rs`, or a version that is kept
/// below `PUZZLE/NAME/`.
pub fn scored_at(workspace: Option<&Workspace>, path: &Path, source: Source) -> Source {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into()).with_extension("");
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    let kept =
        names.windows(4).rfind(|names| names[..2] == [".golf", "kept"]).map(|names| &names[2..]);
    match (workspace, kept.unwrap_or(&names)) {
        (Some(workspace), [.., puzzle, answer]) => scored(workspace, puzzle, answer, source),
        (None, [.., answer]) => scored_under(&Config::default(), answer, source),
        _ => source,
    }
}

fn scored_under(config: &Config, answer: &str, source: Source) -> Source {
    match config.has_own_signature(answer) {
        true => source.signature_apart(),
        false if config.counts_final_newlines() => source.with_final_newlines(),
        false => source,
    }
}
