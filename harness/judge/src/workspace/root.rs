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
    /// Whether links may lead out of it. Only the command line can say so.
    pub follows_links: bool,
}

impl Workspace {
    /// The nearest workspace at or above `start`.
    pub fn find(start: &Path) -> Result<Self> {
        let start = (start.canonicalize())
            .with_context(|| format!("cannot enter {}; check the path", start.display()))?;
        let holds_both = |dir: &&Path| dir.join("cases").is_dir() && dir.join("solutions").is_dir();
        match start.ancestors().find(holds_both) {
            Some(root) => Self::at(root),
            None => bail!(
                "{}: no folder here or above holds both cases/ and solutions/; \
                 name a workspace with -C DIR, or make one with `golf init DIR`",
                start.display()
            ),
        }
    }

    /// One in a folder that exists, but may be empty yet.
    pub fn at(root: &Path) -> Result<Self> {
        let root =
            root.canonicalize().with_context(|| format!("cannot enter {}", root.display()))?;
        Ok(Self { root, score: None, follows_links: false })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// How reports name a file: from the root.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().into_owned()
    }

    /// Refuses a path that a link takes out of the workspace, or into git's own files. A stranger's
    /// checkout could otherwise read and replace the user's. The path need not exist yet.
    pub fn confine(&self, path: &Path) -> Result<()> {
        let real = path.ancestors().find_map(|path| path.canonicalize().ok()).unwrap_or_default();
        let is_inside =
            real.strip_prefix(&self.root).is_ok_and(|below| !below.iter().any(|it| it == ".git"));
        if self.follows_links || is_inside {
            return Ok(());
        }
        let link = path.ancestors().find(|it| it.is_symlink()).unwrap_or(path);
        bail!(
            "{}: this link leads out of the workspace; put a copy in its place, \
             or pass --follow-links if you trust it",
            self.shown(link)
        )
    }

    /// The same for a path that the user typed, which may simply be somewhere else.
    pub fn confine_own(&self, typed: &Path) -> Result<()> {
        let path = std::path::absolute(typed)?;
        let is_ours = |link: &&Path| {
            link.parent()
                .and_then(|it| it.canonicalize().ok())
                .is_some_and(|it| it.starts_with(&self.root))
        };
        path.ancestors()
            .filter(|it| it.is_symlink())
            .filter(is_ours)
            .try_for_each(|link| self.confine(link))
    }

    /// Writes a user's file whole or not at all. `path` starts at the root.
    pub fn save(&self, path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<()> {
        let path = self.root.join(path);
        // A link in the file's own place is replaced, not followed.
        self.confine(path.parent().unwrap_or(&path))?;
        write_whole(&path, bytes, existing)
            .with_context(|| format!("{}: cannot save it", self.shown(&path)))
    }
}
