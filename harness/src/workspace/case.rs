//! Stored cases.

use std::path::Path;

use anyhow::Result;

use super::Workspace;
use super::pairing::{Halves, Reader};
use super::text::{MAX_CASE, normalise_case, read_file};

#[derive(Clone, Debug, Hash)]
pub struct Case {
    /// The path below its folder, without the ending.
    pub name: String,
    /// The `.in` file, from the workspace's root.
    pub path: String,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

/// Reads the cases of one folder.
pub(super) struct CaseFolder<'a> {
    pub workspace: &'a Workspace,
    pub path: &'a Path,
    pub verbatim: bool,
}

impl CaseFolder<'_> {
    pub fn case(&self, name: &Path, halves: &Halves) -> Result<Case> {
        self.read(name, halves, |reader| reader.both(halves))
    }

    /// A case that has no output.
    pub fn lone_input(&self, name: &Path, halves: &Halves) -> Result<Case> {
        self.read(name, halves, |reader| Ok([reader.agreed(&halves.inputs)?, Vec::new()]))
    }

    fn read(
        &self,
        name: &Path,
        halves: &Halves,
        texts: impl Fn(Reader) -> Result<[Vec<u8>; 2]>,
    ) -> Result<Case> {
        let [input, output] = texts(Reader {
            shown: &|file| self.workspace.shown(file),
            read: &|file| normalise_case(read_file(file, MAX_CASE)?, self.verbatim),
        })?;
        let name = name.strip_prefix(self.path).unwrap_or(name).to_string_lossy().into();
        Ok(Case { name, path: self.workspace.shown(halves.inputs[0]), input, output })
    }
}
