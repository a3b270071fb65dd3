//! A folder from elsewhere. Its links are followed, but never out of it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use golf_judge::problem::Problems;
use golf_judge::visible::thousands;
use golf_judge::workspace::{decode, explain_walk, is_litter, read_file};
use walkdir::WalkDir;

use crate::app::scaffold::is_taken;

/// Links to folders can multiply a small package without forming a loop.
const MOST_ENTRIES: usize = 200_000;

/// All the paths that its methods take and give start at its root.
pub struct Package {
    /// As the user wrote it.
    root: PathBuf,
    resolved: PathBuf,
}

impl Package {
    pub fn open(root: &Path) -> Result<Self> {
        let resolved = (root.canonicalize())
            .with_context(|| format!("cannot enter {}; check the path", root.display()))?;
        Ok(Self { root: root.into(), resolved })
    }

    pub fn shown(&self, path: impl AsRef<Path>) -> String {
        self.root.join(path).components().as_path().to_string_lossy().into_owned()
    }

    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        is_taken(&self.root.join(path))
    }

    /// Zero for what cannot be read.
    pub fn size(&self, path: &Path) -> u64 {
        self.root.join(path).metadata().map_or(0, |metadata| metadata.len())
    }

    pub fn bytes(&self, path: &Path, limit: ByteSize) -> Result<Vec<u8>> {
        (self.resolve(path).and_then(|resolved| read_file(&resolved, limit)))
            .with_context(|| self.shown(path))
    }

    /// `None` if there is no such file.
    pub fn text(&self, path: impl AsRef<Path>, limit: ByteSize) -> Result<Option<String>> {
        let path = path.as_ref();
        let read = || decode(&self.bytes(path, limit)?).with_context(|| self.shown(path));
        self.has(path).then(read).transpose()
    }

    /// Every file below `folder`, by name.
    pub fn walk(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let start = self.root.join(folder);
        let (mut files, mut problems) = (Vec::new(), Problems::default());
        let is_kept = |path: &Path| path == start || !is_passed_over(path);
        let mut walk = (WalkDir::new(&start).follow_links(true).sort_by_file_name().into_iter())
            .filter_entry(|entry| is_kept(entry.path()));
        for _ in 0..MOST_ENTRIES {
            match walk.next() {
                None => return problems.into_result().map(|()| files),
                Some(Ok(entry)) if entry.file_type().is_dir() => {
                    let folder = self.below(entry.path());
                    let resolved = self.resolve(&folder).with_context(|| self.shown(&folder));
                    if problems.keep(resolved).is_none() {
                        walk.skip_current_dir();
                    }
                }
                Some(Ok(entry)) => files.push(self.below(entry.path())),
                Some(Err(error)) if error.path().is_some_and(|path| !is_kept(path)) => {}
                Some(Err(error)) => {
                    let path = error.path().unwrap_or(&start).display();
                    problems.add(format!("{path}: {}", explain_walk(&error)));
                }
            }
        }
        bail!(
            "{}: it holds more than {} files and folders; import a folder with only the cases",
            self.shown(folder),
            thousands(MOST_ENTRIES as u64)
        )
    }

    fn below(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.root).unwrap_or(path).into()
    }

    pub fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let resolved = (self.root.join(path).canonicalize())
            .context("cannot reach it; if it is a link, repair or remove it")?;
        if !resolved.starts_with(&self.resolved) {
            bail!(
                "this link leads out of {}; put a copy of its target in its place",
                self.root.display()
            );
        }
        Ok(resolved)
    }
}

/// `#1.in` is litter in a workspace, but elsewhere it is a likely name for a case.
fn is_passed_over(path: &Path) -> bool {
    is_litter(path.file_name().unwrap_or_default().to_string_lossy().trim_start_matches('#'))
}
