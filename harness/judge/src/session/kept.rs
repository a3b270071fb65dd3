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
use crate::workspace::{
    Existing, MAX_SOURCE, Measure, Puzzle, Solution, Source, Workspace, read_file, scored,
};

const UNCONFIRMED: &str = "unconfirmed";

pub struct KeptVersions<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
}

pub struct Version {
    pub source: Source,
    pub path: PathBuf,
    pub kept_at: SystemTime,
    pub trust: Trust,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    Passed,
    /// It was set aside, and is not known to have passed a full check.
    Unconfirmed,
    /// It no longer has the size and digest in its name.
    Damaged,
}

impl<'a> KeptVersions<'a> {
    pub fn of(workspace: &'a Workspace, puzzle: &str, name: &str) -> Self {
        Self { workspace, folder: Self::puzzle_folder(workspace, puzzle).join(name) }
    }

    /// The names that have versions, whether or not their files still exist.
    pub fn names(workspace: &Workspace, puzzle: &str) -> Vec<String> {
        let folders =
            fs::read_dir(Self::puzzle_folder(workspace, puzzle)).into_iter().flatten().flatten();
        let mut names: Vec<String> = folders
            .filter(|folder| folder.path().is_dir())
            .map(|folder| folder.file_name().to_string_lossy().into())
            .collect();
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

    /// Shortest first, then newest first; the damaged ones last.
    pub fn versions(&self, measure: Measure) -> Vec<Version> {
        let mut versions = read(self.workspace, &self.folder, Trust::Passed);
        versions.extend(read(self.workspace, &self.folder.join(UNCONFIRMED), Trust::Unconfirmed));
        versions.sort_by_key(|version| {
            (
                version.trust == Trust::Damaged,
                measure.of(version.source.text()),
                Reverse(version.kept_at),
            )
        });
        versions
    }

    /// Keeps a source that has passed a full check, and returns where.
    pub fn keep(&self, source: &Source) -> Result<PathBuf> {
        let path = self.write(&self.folder, source)?;
        let unconfirmed = file_for(&self.folder.join(UNCONFIRMED), source);
        let _ = self.workspace.confine(&unconfirmed).map(|()| fs::remove_file(unconfirmed));
        Ok(path)
    }

    /// Keeps a source that may not be right, such as one about to be replaced, and returns where.
    pub fn set_aside(&self, source: &Source) -> Result<PathBuf> {
        self.workspace.confine(&self.folder)?;
        let kept = file_for(&self.folder, source);
        if holds(&kept, source) {
            Ok(kept)
        } else {
            self.write(&self.folder.join(UNCONFIRMED), source)
        }
    }

    fn write(&self, folder: &Path, source: &Source) -> Result<PathBuf> {
        let path = file_for(folder, source);
        self.workspace.confine(folder)?;
        if !holds(&path, source) {
            self.workspace.save(".golf/.gitignore", b"*\n", Existing::Replace)?;
            self.workspace.save(&path, source.saved().as_bytes(), Existing::Replace)?;
        }
        Ok(path)
    }

    fn puzzle_folder(workspace: &Workspace, puzzle: &str) -> PathBuf {
        workspace.root().join(".golf/kept").join(puzzle)
    }
}

/// The one way to save an answer. A file that it replaces is set aside first, so nothing is lost.
pub fn save_answer(workspace: &Workspace, puzzle: &Puzzle, answer: &Solution) -> Result<()> {
    let kept = KeptVersions::of(workspace, &puzzle.name, &answer.name);
    let source = answer.source.saved();
    kept.keep(&answer.source)?;
    let Some(Solution { path, .. }) = puzzle.saved(&answer.name) else {
        return workspace.save(&answer.path, source.as_bytes(), Existing::Keep);
    };
    // The file behind any link, read again: it may have been saved since the puzzle was.
    let file = workspace.root().join(path).canonicalize().with_context(|| path.clone())?;
    workspace.confine(&workspace.root().join(path))?;
    let old = Source::read(&file).with_context(|| path.clone())?;
    let old = scored(workspace, &puzzle.name, &answer.name, old);
    let copy = kept.set_aside(&old)?;
    ensure!(
        holds(&copy, &old) && fs::File::open(&copy)?.sync_all().is_ok(),
        "{path}: it was left alone, as its copy {} is not safely on disk; free some space",
        workspace.shown(&copy)
    );
    workspace.save(file, source.as_bytes(), Existing::Replace)
}

fn file_for(folder: &Path, source: &Source) -> PathBuf {
    folder.join(format!("{}-{:.8}.rs", source.bytes(), Key::of(source.saved()).to_string()))
}

/// Whether `path` is a whole copy of `source`. A link is none: it may lead to the answer itself.
fn holds(path: &Path, source: &Source) -> bool {
    !path.is_symlink()
        && read_file(path, MAX_SOURCE).is_ok_and(|bytes| bytes == source.saved().as_bytes())
}

fn read(workspace: &Workspace, folder: &Path, trust: Trust) -> Vec<Version> {
    let version = |file: fs::DirEntry| {
        let path = Some(file.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))?;
        workspace.confine(&path).ok()?;
        let bytes = read_file(&path, MAX_SOURCE).unwrap_or_default();
        let whole = Source::new(&String::from_utf8_lossy(&bytes));
        // The size in its name says whether its first line and its final newlines were counted.
        let readings = [whole.clone().signature_apart(), whole.clone().with_final_newlines()];
        let source = readings.into_iter().find(|it| file_for(folder, it) == path).unwrap_or(whole);
        let trust = if file_for(folder, &source) == path { trust } else { Trust::Damaged };
        let kept_at = file.metadata().ok()?.modified().ok()?;
        Some(Version { source, kept_at, path, trust })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(version).collect()
}
