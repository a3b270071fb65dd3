//! What one word on a command line names: `PUZZLE`, `PUZZLE/NAME` or a path.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use super::Workspace;
use super::pairing::ending;
use super::reading::config_of;
use crate::problem::suggest;

pub(super) struct Picked {
    pub puzzle: String,
    pub solution: Option<String>,
}

pub(super) fn pick(workspace: &Workspace, selector: &str, puzzles: &[String]) -> Result<Picked> {
    let is_puzzle = |name: &str| puzzles.iter().any(|puzzle| puzzle == name);
    let (path, first) = (Path::new(selector), selector.split('/').next().unwrap_or_default());
    let is_name = is_puzzle(first) && !goes_up(path);
    let below = match below_a_top_folder(workspace, path) {
        _ if is_name => selector.into(),
        Some(below) if !below.is_empty() => below,
        _ if path.exists() => bail!("{selector}: {}", why_outside(workspace, path)),
        _ if path.is_absolute()
            || first.starts_with('.')
            || goes_up(path)
            || ending(first.as_ref()) == "rs" =>
        {
            bail!("{selector}: there is no such file; check the path, or name PUZZLE/NAME")
        }
        _ => selector.into(),
    };
    let below = below.trim_end_matches('/');
    let (puzzle, name) = below.split_once('/').map_or((below, None), |(p, n)| (p, Some(n)));
    let has_alias =
        |it: &&String| config_of(workspace, it).aliases.iter().any(|alias| alias == puzzle);
    let puzzle =
        puzzles.iter().filter(|_| !is_puzzle(puzzle)).find(has_alias).map_or(puzzle, |it| it);
    if !is_puzzle(puzzle) {
        // A puzzle behind a refused link has no name.
        workspace.confine(&workspace.root.join("cases").join(puzzle))?;
        let advice = suggest(puzzle, puzzles.iter().map(String::as_str));
        bail!("there is no puzzle `{puzzle}` in cases/; {advice}");
    }
    let without_ending = |name: &str| match name.rsplit_once('.') {
        Some((stem, ending)) if ending.eq_ignore_ascii_case("rs") => stem.into(),
        _ => name.into(),
    };
    Ok(Picked { puzzle: puzzle.into(), solution: name.map(without_ending) })
}

/// A path, from here or from the root, as `PUZZLE` or `PUZZLE/FILE`.
fn below_a_top_folder(workspace: &Workspace, path: &Path) -> Option<String> {
    let tops = ["solutions", "cases"].map(|top| workspace.root.join(top));
    let linked = tops.iter().filter_map(|top| top.canonicalize().ok());
    let tops: Vec<PathBuf> = linked.chain(tops.clone()).collect();
    let here = std::path::absolute(path).ok().filter(|path| path.exists());
    // The folder is resolved before the file, which may be a link to somewhere else.
    let in_real_folder = here
        .as_ref()
        .and_then(|path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)));
    let readings =
        [in_real_folder, here, path.canonicalize().ok(), Some(workspace.root.join(path))];
    readings.iter().flatten().filter(|path| !goes_up(path)).find_map(|path| {
        let below = tops.iter().find_map(|top| path.strip_prefix(top).ok())?;
        Some(below.to_string_lossy().into_owned())
    })
}

/// What to do about a path that exists, but in no puzzle.
fn why_outside(workspace: &Workspace, path: &Path) -> String {
    let root = workspace.root.display();
    match Workspace::find(path) {
        Ok(other) if other.root != workspace.root => format!(
            "it is outside the workspace {root}, in another; to use that one, add -C {}",
            other.root.display()
        ),
        Ok(_) if path.is_dir() => {
            "it is no puzzle's folder; name a puzzle, or nothing for all".into()
        }
        _ if path.is_dir() => {
            format!("it is outside the workspace {root}; name a puzzle there")
        }
        _ => format!(
            "it is outside the solutions/ of the workspace {root}; \
                 to judge it, bring it in with `golf add PUZZLE NAME FILE`"
        ),
    }
}

fn goes_up(path: &Path) -> bool {
    path.components().any(|part| part == Component::ParentDir)
}
