//! Where a workspace's cache is: in `target/golf`, unless that is read-only or a link to elsewhere.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cache::Cache;
use crate::workspace::Workspace;

/// One outside the workspace comes with the reason.
pub enum CacheFolder {
    InWorkspace,
    /// The user's own, which read-only workspaces share.
    AtHome(PathBuf, &'static str),
    /// Removed when dropped.
    Temporary(TempDir, &'static str),
}

/// Opens the first of them that can be written.
pub fn open(workspace: &Workspace) -> Result<(Cache, CacheFolder)> {
    let own = workspace.root().join("target/golf");
    let is_confined = Cache::folders(&own).all(|folder| workspace.confine(&folder).is_ok());
    let cause = match is_confined.then(|| Cache::open(&own)) {
        None => "target/golf leads out of the workspace",
        Some(Err(error)) if is_read_only(&error) => "the workspace is read-only",
        Some(opened) => return Ok((opened?, CacheFolder::InWorkspace)),
    };
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let caches = chosen.filter(|path| path.is_absolute());
    let caches = caches.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    if let Some(folder) = caches.map(|caches| caches.join("golf"))
        && let Ok(cache) = Cache::open(&folder)
    {
        return Ok((cache, CacheFolder::AtHome(folder, cause)));
    }
    let folder = TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
    Ok((Cache::open(folder.path())?, CacheFolder::Temporary(folder, cause)))
}

/// `golf clean`. Returns the bytes that the workspace's cache held.
pub fn clean(workspace: &Workspace) -> Result<u64> {
    open(workspace)?.0.clear()
}

pub fn is_read_only(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| {
        matches!(cause.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
    })
}

impl CacheFolder {
    /// Where the cache is, if not in the workspace.
    pub fn note(&self) -> Option<String> {
        let (folder, cause) = match self {
            Self::InWorkspace => return None,
            Self::AtHome(folder, cause) => (folder.display().to_string(), cause),
            Self::Temporary(folder, cause) => {
                (format!("{}, for this run only", folder.path().display()), cause)
            }
        };
        Some(format!("{cause}, so the cache is in {folder}"))
    }
}
