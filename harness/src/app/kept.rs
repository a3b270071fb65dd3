//! Every version of an answer that has passed, so that a working one is never lost.
//!
//! They are plain files, `.golf/kept/PUZZLE/NAME/BYTES-DIGEST.rs`: outside `target/`, which people
//! delete, and ignored by git. Longer ones stay too, since a new case may fail the shortest.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use crate::cache::Key;
use crate::problem::suggest;
use crate::workspace::{Existing, Puzzle, Solution, Source, Workspace};

/// The subfolder for versions that are not known to have passed a full check.
const UNCONFIRMED: &str = "unconfirmed";

pub struct KeptVersions<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
}

pub struct Version {
    pub source: Source,
    pub path: PathBuf,
    pub kept_at: SystemTime,
    pub has_passed: bool,
}

impl<'a> KeptVersions<'a> {
    pub fn of(workspace: &'a Workspace, puzzle: &str, name: &str) -> Self {
        Self { workspace, folder: Self::puzzle_folder(workspace, puzzle).join(name) }
    }

    /// The names that have versions, whether or not their files still exist.
    pub fn names(workspace: &Workspace, puzzle: &str) -> Vec<String> {
        let folders =
            fs::read_dir(Self::puzzle_folder(workspace, puzzle)).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            folders.map(|folder| folder.file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    /// `name`, if it has versions.
    pub fn known_name(workspace: &Workspace, puzzle: &str, name: String) -> Result<String> {
        let names = Self::names(workspace, puzzle);
        let advice = || suggest(&name, names.iter().map(String::as_str));
        ensure!(names.contains(&name), "no version of `{puzzle}/{name}` is kept; {}", advice());
        Ok(name)
    }

    /// The versions that have passed: shortest first, then newest first.
    pub fn versions(&self) -> Vec<Version> {
        self.all_versions().into_iter().filter(|version| version.has_passed).collect()
    }

    /// As [`Self::versions`], with those that were only set aside.
    pub fn all_versions(&self) -> Vec<Version> {
        let mut versions = read(&self.folder, true);
        versions.extend(read(&self.folder.join(UNCONFIRMED), false));
        versions.sort_by_key(|version| (version.source.bytes(), Reverse(version.kept_at)));
        versions
    }

    /// Keeps a source that has passed a full check, and returns where.
    pub fn keep(&self, source: &str) -> Result<PathBuf> {
        let path = self.write(&self.folder, source)?;
        let _ = fs::remove_file(file_for(&self.folder.join(UNCONFIRMED), source));
        Ok(path)
    }

    /// Keeps a source that may not be right, such as one about to be replaced, and returns where.
    pub fn set_aside(&self, source: &str) -> Result<PathBuf> {
        let kept = file_for(&self.folder, source);
        if kept.exists() { Ok(kept) } else { self.write(&self.folder.join(UNCONFIRMED), source) }
    }

    fn write(&self, folder: &Path, source: &str) -> Result<PathBuf> {
        let path = file_for(folder, source);
        if !path.exists() {
            self.workspace.save(".golf/.gitignore", b"*\n", Existing::Replace)?;
            self.workspace.save(&path, source.as_bytes(), Existing::Replace)?;
        }
        Ok(path)
    }

    fn puzzle_folder(workspace: &Workspace, puzzle: &str) -> PathBuf {
        workspace.root().join(".golf/kept").join(puzzle)
    }
}

/// The one way to save an answer. A file that it replaces is set aside first, so nothing is lost.
pub fn save_answer(workspace: &Workspace, puzzle: &Puzzle, answer: &Solution) -> Result<()> {
    let (kept, source) =
        (KeptVersions::of(workspace, &puzzle.name, &answer.name), answer.source.text());
    if let Some(Solution { path, .. }) = puzzle.saved(&answer.name) {
        // Read again: the file may have been saved since the puzzle was.
        let old = Source::read(&workspace.root().join(path)).with_context(|| path.clone())?;
        kept.set_aside(old.text())?;
        workspace.save(path, source.as_bytes(), Existing::Replace)?;
    } else {
        workspace.save(&answer.path, source.as_bytes(), Existing::Keep)?;
    }
    kept.keep(source).map(drop)
}

fn file_for(folder: &Path, source: &str) -> PathBuf {
    folder.join(format!("{}-{:.8}.rs", source.len(), Key::of(source).to_string()))
}

fn read(folder: &Path, has_passed: bool) -> Vec<Version> {
    let version = |file: fs::DirEntry| {
        let path = Some(file.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))?;
        let source = Source::decode(&fs::read(&path).ok()?).ok()?;
        Some(Version { source, kept_at: file.metadata().ok()?.modified().ok()?, path, has_passed })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(version).collect()
}
