//! Where a workspace's cache is: in `target/golf`, unless that is read-only.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cache::Cache;
use crate::workspace::Workspace;

pub enum CacheFolder {
    InWorkspace,
    /// The user's own, which read-only workspaces share.
    AtHome(PathBuf),
    /// Removed when dropped.
    Temporary(TempDir),
}

/// Opens the first of them that can be written.
pub fn open(workspace: &Workspace) -> Result<(Cache, CacheFolder)> {
    match Cache::open(&workspace.root().join("target/golf")) {
        Err(error) if is_read_only(&error) => {}
        opened => return Ok((opened?, CacheFolder::InWorkspace)),
    }
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let caches = chosen.filter(|path| path.is_absolute());
    let caches = caches.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    if let Some(folder) = caches.map(|caches| caches.join("golf"))
        && let Ok(cache) = Cache::open(&folder)
    {
        return Ok((cache, CacheFolder::AtHome(folder)));
    }
    let folder = TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
    Ok((Cache::open(folder.path())?, CacheFolder::Temporary(folder)))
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
        let folder = match self {
            Self::InWorkspace => return None,
            Self::AtHome(folder) => folder.display().to_string(),
            Self::Temporary(folder) => format!("{}, for this run only", folder.path().display()),
        };
        Some(format!("the workspace is read-only, so the cache is in {folder}"))
    }
}
