//! Files that are looked over as a whole before the first is written.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use golf_judge::workspace::{Existing, Workspace, write_whole};

/// Files that do not exist yet, by their paths from a workspace's root.
#[derive(Default)]
pub struct Draft {
    files: Vec<(String, Vec<u8>)>,
}

/// One file that was asked for, and what became of it.
pub struct OfferedFile {
    /// From the workspace's root.
    pub path: String,
    pub fate: Fate,
}

pub enum Fate {
    /// With what the file is for, or what to fill in.
    Written(&'static str),
    /// With the lines that the user should add to it, if any.
    LeftAlone(Option<&'static str>),
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl Draft {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.push((path.into(), bytes.into()));
    }

    /// Writes each file among those already there.
    pub fn write(&self, workspace: &Workspace) -> Result<()> {
        let root = workspace.root();
        self.check_folders(workspace)?;
        self.files.iter().try_for_each(|(path, bytes)| save(&root.join(path), bytes, path))
    }

    /// Makes a puzzle's two folders. Its files under `cases/` appear all at once, as a puzzle with
    /// only some of its cases would pass answers that it should not.
    pub fn write_puzzle(&self, workspace: &Workspace, name: &str) -> Result<()> {
        let root = workspace.root();
        let [cases, solutions] = ["cases", "solutions"].map(|top| format!("{top}/{name}"));
        check_folder(workspace, Path::new(&solutions))?;
        self.check_folders(workspace)?;
        // Its name starts with a dot, so `golf check` passes over what a kill leaves of it.
        let staged = (tempfile::Builder::new().permissions(Permissions::from_mode(0o777)))
            .tempdir_in(root.join("cases"))
            .context("cases: cannot write there; check its permissions")?;
        let mut elsewhere = Vec::new();
        for (path, bytes) in &self.files {
            match Path::new(path).strip_prefix(&cases) {
                Ok(below) => save(&staged.path().join(below), bytes, path)?,
                Err(_) => elsewhere.push((path, bytes)),
            }
        }
        fs::create_dir_all(root.join(&solutions)).with_context(|| cannot_make(&solutions))?;
        fs::rename(&staged, root.join(&cases)).with_context(|| cannot_make(&cases))?;
        let _ = staged.keep();
        elsewhere.into_iter().try_for_each(|(path, bytes)| save(&root.join(path), bytes, path))
    }

    fn check_folders(&self, workspace: &Workspace) -> Result<()> {
        let mut folders = self.files.iter().filter_map(|(path, _)| Path::new(path).parent());
        folders.try_for_each(|folder| check_folder(workspace, folder))
    }
}

/// Refuses a folder that cannot be made, or that a link takes out of the workspace.
pub(super) fn check_folder(workspace: &Workspace, folder: &Path) -> Result<()> {
    for folder in folder.ancestors() {
        let path = workspace.root().join(folder);
        if is_taken(&path) && !path.is_dir() {
            bail!("{}: it is in the way of a folder; move it away", folder.display());
        }
    }
    workspace.confine(&workspace.root().join(folder))
}

fn save(path: &Path, bytes: &[u8], shown: &str) -> Result<()> {
    write_whole(path, bytes, Existing::Keep).with_context(|| format!("{shown}: cannot save it"))
}

pub(super) fn cannot_make(folder: &str) -> String {
    format!("{folder}: cannot make this folder; check the path and its permissions")
}
