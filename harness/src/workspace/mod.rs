//! Finds, reads and validates what users keep under `cases/` and `solutions/`.

mod case;
mod config;
mod form;
mod listing;
pub mod pairing;
mod puzzle;
mod select;
mod solution;
mod spelling;
mod text;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use case::Case;
pub use config::{Compare, Config, Samples, parse_duration, parse_size};
pub use form::{Delivery, Form, Function};
pub use listing::{explain_walk, is_litter};
pub use puzzle::{Code, KnownWrong, Puzzle};
pub use select::{Selected, Selection};
pub use solution::{Solution, Source};
pub use text::{MAX_CASE, MAX_CONFIG, MAX_SOURCE, decode, normalise_case, read_file, read_limited};

/// A folder that holds `cases/` and `solutions/`.
#[derive(Clone, Debug)]
pub struct Workspace {
    root: PathBuf,
}

impl Workspace {
    /// The nearest workspace at or above `start`.
    pub fn find(start: &Path) -> Result<Self> {
        let start = (start.canonicalize())
            .with_context(|| format!("cannot enter {}; check the path", start.display()))?;
        let holds_both = |dir: &&Path| dir.join("cases").is_dir() && dir.join("solutions").is_dir();
        match start.ancestors().find(holds_both) {
            Some(root) => Ok(Self { root: root.into() }),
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

/// What to do about a file that is already there.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Writes by renaming, so that a kill or a full disk never leaves half a file.
pub fn write_whole(path: &Path, bytes: &[u8], existing: Existing) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = (tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)))
        .tempfile_in(folder)?;
    file.write_all(bytes)?;
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}

/// Refuses a name for a new puzzle, case or answer that would hide it or lead out of its folder.
pub fn check_name(name: &str) -> Result<()> {
    let forbidden = |c: char| matches!(c, '/' | '\\') || !crate::visible::is_printable(c);
    if name.is_empty() || name.len() > 200 || name.contains(forbidden) || is_litter(name) {
        bail!("`{name}` cannot be a name; use letters, digits and dashes, such as `my-idea`");
    }
    Ok(())
}
