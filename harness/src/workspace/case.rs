//! Stored cases.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::Workspace;
use super::pairing::{Halves, Reader, ending};
use super::text::{MAX_CASE, normalise_case, read_file};
use crate::cache::Key;
use crate::case::Case;

/// The case `NAME.verbatim` keeps its bytes in any puzzle.
pub const VERBATIM: &str = "verbatim";
/// A small case has fewer bytes than this, input and output together.
const SMALL: usize = 64;

#[derive(Clone, Debug, Hash)]
pub struct StoredCase {
    /// The path below its folder, without the ending.
    pub name: String,
    /// The `.in` file, from the workspace's root.
    pub path: String,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    /// The puzzle's `small-timeout`, if the case is small.
    pub timeout: Option<Duration>,
}

impl StoredCase {
    pub fn as_case(&self) -> Case<'_> {
        Case { name: &self.name, timeout: self.timeout, ..Case::new(&self.input[..], &self.output) }
    }

    pub fn digest(&self) -> u64 {
        Key::of(self.as_case()).short()
    }

    /// A guess at its cost: 0 for a small case, and one more for each fourfold size.
    pub fn size_class(&self) -> u32 {
        let size = self.input.len() + self.output.len();
        (size / SMALL).checked_ilog(4).map_or(0, |class| class + 1)
    }
}

/// Reads the cases of one folder.
pub(super) struct CaseFolder<'a> {
    pub workspace: &'a Workspace,
    pub path: &'a Path,
    pub verbatim: bool,
}

impl CaseFolder<'_> {
    pub fn case(&self, name: &Path, halves: &Halves) -> Result<StoredCase> {
        self.read(name, halves, |reader| reader.both(halves))
    }

    /// A case that has no output.
    pub fn lone_input(&self, name: &Path, halves: &Halves) -> Result<StoredCase> {
        self.read(name, halves, |reader| Ok([reader.agreed(&halves.inputs)?, Vec::new()]))
    }

    fn read(
        &self,
        name: &Path,
        halves: &Halves,
        texts: impl Fn(Reader) -> Result<[Vec<u8>; 2]>,
    ) -> Result<StoredCase> {
        let verbatim = self.verbatim || ending(name) == VERBATIM;
        let [input, output] = texts(Reader {
            shown: &|file| self.workspace.shown(file),
            read: &|file| normalise_case(read_file(file, MAX_CASE)?, verbatim),
        })?;
        let name = name.strip_prefix(self.path).unwrap_or(name).to_string_lossy().into();
        Ok(StoredCase {
            name,
            path: self.workspace.shown(halves.inputs[0]),
            input,
            output,
            timeout: None,
        })
    }
}
