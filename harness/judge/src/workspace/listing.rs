//! Directory listings in a stable order, without litter.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use super::Workspace;
use crate::problem::Problems;

/// A file or folder, with links followed.
pub struct Listed {
    pub path: PathBuf,
    /// The path below the listed folder, without its ending.
    pub stem: String,
    /// In lower case.
    pub ending: String,
    pub is_folder: bool,
}

/// What editors and systems leave behind: hidden files, backups, autosaves and swap files.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.')
        || name.strip_prefix('#').is_some_and(|rest| rest.ends_with('#'))
        || name == "__macosx"
        || ["~", ".swp", ".bak", ".orig", ".tmp"].iter().any(|ending| name.ends_with(ending))
}

/// Refuses a name for a new puzzle, case or answer that would hide it or lead out of its folder.
pub fn check_name(name: &str) -> Result<()> {
    let forbidden = |c: char| matches!(c, '/' | '\\') || !crate::visible::is_printable(c);
    if name.is_empty() || name.len() > 200 || name.contains(forbidden) || is_litter(name) {
        bail!("`{name}` cannot be a name; use letters, digits and dashes, such as `my-idea`");
    }
    Ok(())
}

/// Everything down to `depth` below `folder`, by name. A missing folder is empty.
pub(super) fn list(
    workspace: &Workspace,
    folder: &Path,
    depth: usize,
    problems: &mut Problems,
) -> Vec<Listed> {
    if folder.symlink_metadata().is_err() {
        return Vec::new();
    }
    if problems.keep(workspace.confine(folder)).is_none() {
        return Vec::new();
    }
    let littered = |path: &Path| {
        path != folder && path.file_name().is_some_and(|n| is_litter(&n.to_string_lossy()))
    };
    let walk = WalkDir::new(folder).follow_links(true).max_depth(depth).sort_by_file_name();
    let (mut listed, mut escapes) = (Vec::new(), Problems::default());
    let is_wanted = |entry: &walkdir::DirEntry| {
        !littered(entry.path())
            && (!entry.path_is_symlink() || escapes.keep(workspace.confine(entry.path())).is_some())
    };
    for entry in walk.into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.depth() == 0 => {}
            Ok(entry) => listed.push(Listed::new(folder, entry)),
            // Emacs locks a file with a link that leads nowhere.
            Err(error) if error.path().is_some_and(littered) => {}
            Err(error) => {
                let path = workspace.shown(error.path().unwrap_or(folder));
                problems.add(format!("{path}: {}", explain_walk(&error)));
            }
        }
    }
    problems.keep(escapes.into_result());
    listed
}

impl Listed {
    pub fn is_named(&self, stem: &str, ending: &str) -> bool {
        self.stem.eq_ignore_ascii_case(stem) && self.ending == ending
    }

    fn new(folder: &Path, entry: walkdir::DirEntry) -> Self {
        let is_folder = entry.file_type().is_dir();
        let path = entry.into_path();
        let below = path.strip_prefix(folder).unwrap_or(&path);
        let stem = if is_folder { below.into() } else { below.with_extension("") };
        let ending = if is_folder { String::new() } else { super::pairing::ending(below) };
        let stem = stem.to_string_lossy().into();
        Self { path, stem, ending, is_folder }
    }
}

pub fn explain_walk(error: &walkdir::Error) -> String {
    match error.io_error() {
        Some(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
            "this link leads nowhere; repair or remove it".into()
        }
        Some(cause) if cause.raw_os_error() != Some(libc::ELOOP) => {
            format!("cannot read it ({cause}); check its permissions")
        }
        _ => "this link leads back to itself, in a loop; remove it".into(),
    }
}
