//! Where a workspace is.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Measure;
use super::write::{Existing, write_whole};

/// A folder that holds `cases/` and `solutions/`.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub(super) root: PathBuf,
    /// Replaces the `score` of each puzzle that is read.
    pub score: Option<Measure>,
}

impl Workspace {
    /// The nearest workspace at or above `start`.
    pub fn find(start: &Path) -> Result<Self> {
        let start = (start.canonicalize())
            .with_context(|| format!("cannot enter {}; check the path", start.display()))?;
        let holds_both = |dir: &&Path| dir.join("cases").is_dir() && dir.join("solutions").is_dir();
        match start.ancestors().find(holds_both) {
            Some(root) => Ok(Self { root: root.into(), score: None }),
            None => bail!(
                "{}: no folder here or above holds both cases/ and solutions/; \
                 name a workspace with -C DIR, or make one with `golf init DIR`",
                start.display()
            ),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// How reports name a file: from the root.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().into_owned()
    }

    /// Writes a user's file whole or not at all. `path` starts at the root.
    pub fn save(&self, path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<()> {
        let path = self.root.join(path);
        write_whole(&path, bytes, existing)
            .with_context(|| format!("{}: cannot save it", self.shown(&path)))
    }
}
