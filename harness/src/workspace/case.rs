//! Stored cases.

use std::path::Path;

use anyhow::Result;

use super::Workspace;
use super::pairing::{Halves, Reader, ending};
use super::text::{MAX_CASE, normalise_case, read_file};
use crate::case::Case;

/// The case `NAME.verbatim` keeps its bytes in any puzzle.
pub const VERBATIM: &str = "verbatim";

#[derive(Clone, Debug, Hash)]
pub struct StoredCase {
    /// The path below its folder, without the ending.
    pub name: String,
    /// The `.in` file, from the workspace's root.
    pub path: String,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

impl StoredCase {
    pub fn as_case(&self) -> Case<'_> {
        Case { name: &self.name, input: self.input[..].into(), expected: &self.output }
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
        Ok(StoredCase { name, path: self.workspace.shown(halves.inputs[0]), input, output })
    }
}
