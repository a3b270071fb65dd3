//! The shortest passing sources seen under each name, so that no working version is ever lost.
//!
//! They are plain files, `.golf/kept/PUZZLE/NAME/BYTES-DIGEST.rs`: outside `target/`, which people
//! delete, and ignored by git.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;

use crate::cache::Key;
use crate::workspace::{Existing, Source, Workspace};

pub struct Shelf<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
}

pub struct Version {
    pub source: Source,
    pub path: PathBuf,
    pub kept_at: SystemTime,
}

impl<'a> Shelf<'a> {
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

    /// Shortest first, then newest first.
    pub fn versions(&self) -> Vec<Version> {
        let read = |file: fs::DirEntry| {
            let path = Some(file.path())
                .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))?;
            let source = Source::decode(&fs::read(&path).ok()?).ok()?;
            Some(Version { source, kept_at: file.metadata().ok()?.modified().ok()?, path })
        };
        let mut versions: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(read).collect();
        versions
            .sort_by_key(|version| (version.source.bytes(), std::cmp::Reverse(version.kept_at)));
        versions
    }

    /// Keeps a passing source if none that is kept is as short.
    pub fn keep_if_shortest(&self, source: &str) -> Result<()> {
        match self.versions().first() {
            Some(shortest) if shortest.source.bytes() <= source.len() => Ok(()),
            _ => self.keep(source).map(drop),
        }
    }

    /// Keeps a source whatever its size, and returns where.
    pub fn keep(&self, source: &str) -> Result<PathBuf> {
        let path =
            self.folder.join(format!("{}-{:.8}.rs", source.len(), Key::of(source).to_string()));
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
