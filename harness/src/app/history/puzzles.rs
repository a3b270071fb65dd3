//! The puzzles of an earlier commit, as a workspace of their own that has no answers.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use golf_judge::workspace::{Existing, Solution, Workspace};
use tempfile::TempDir;

use super::git::{File, Repository};

pub struct OldPuzzles {
    pub workspace: Workspace,
    _folder: TempDir,
}

impl OldPuzzles {
    pub fn read(present: &Workspace, commit: &str) -> Result<Self> {
        let folder = TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
        let (git, workspace) = (Repository::open(present.root())?, Workspace::at(folder.path())?);
        let mut files = git.files(commit, &["cases", "solutions"])?;
        files.retain(defines_a_puzzle);
        // What a link leads to may be anywhere in the commit, and may be a link too.
        let mut written = BTreeSet::new();
        while !files.is_empty() {
            let (blobs, mut targets) = (git.blobs(files.iter())?, Vec::new());
            for file in files.iter().filter(|it| written.insert(it.path.clone())) {
                let (path, bytes) = (workspace.root().join(&file.path), &blobs[&file.blob]);
                if !file.is_link {
                    workspace.save(path, bytes, Existing::Keep)?;
                    continue;
                }
                let (parent, target) =
                    (path.parent().unwrap_or(&path), String::from_utf8_lossy(bytes));
                workspace.confine(parent)?;
                fs::create_dir_all(parent).and_then(|()| symlink(&*target, &path))?;
                targets.extend(within(&Path::new(&file.path).with_file_name(&*target)));
            }
            let targets = Vec::from_iter(targets.iter().filter_map(|it| it.to_str()));
            files = if targets.is_empty() { Vec::new() } else { git.files(commit, &targets)? };
        }
        Ok(Self { workspace, _folder: folder })
    }
}

fn defines_a_puzzle(file: &File) -> bool {
    match file.path.split('/').collect::<Vec<_>>()[..] {
        ["solutions", _, name] => {
            name.rsplit_once('.').is_some_and(|(stem, _)| Solution::names_a_reference(stem))
        }
        ["solutions", _] => file.is_link,
        [top, ..] => top == "cases",
        [] => false,
    }
}

/// `path` without its `..`s, unless it climbs out.
fn within(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |mut below, part| match part {
        Component::Normal(name) => Some(below.join(name)),
        Component::ParentDir => below.pop().then_some(below),
        Component::CurDir => Some(below),
        _ => None,
    })
}
