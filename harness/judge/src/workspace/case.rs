//! Stored cases.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::pairing::{Halves, Reader, ending};
use super::text::{MAX_CASE, normalise_case, read_file};
use super::{Workspace, arguments};
use crate::cache::Key;
use crate::case::{Case, Input, Spelling};

/// The case `NAME.verbatim` keeps its bytes in any puzzle.
pub const VERBATIM: &str = "verbatim";
/// How the names of the cases that `--pin` saves start.
pub const PINNED: &str = "pinned";
/// A small case has fewer bytes than this, input and output together.
const SMALL: usize = 100;

#[derive(Clone, Debug, Default, Hash)]
pub struct StoredCase {
    /// The path below its folder, without the ending.
    pub name: String,
    /// The `.in` or `.args` file, from the workspace's root.
    pub path: String,
    pub input: Vec<u8>,
    /// Each ends in NUL.
    pub args: Option<Vec<u8>>,
    pub output: Vec<u8>,
    pub spelling: Spelling,
    /// The puzzle's `small-timeout`, if the case is small.
    pub timeout: Option<Duration>,
}

impl StoredCase {
    pub fn as_case(&self) -> Case<'_> {
        let input = Input { text: &self.input, args: self.args.as_deref() };
        let Self { ref name, timeout, spelling, .. } = *self;
        Case { name, timeout, spelling, ..Case::new(input, &self.output) }
    }

    pub fn digest(&self) -> u64 {
        Key::of(self.as_case()).short()
    }

    /// A guess at its cost: 0 for a small case, and one more for each fourfold size.
    pub fn size_class(&self) -> u32 {
        let count = self.args.iter().flatten().filter(|&&byte| byte == 0).count();
        let size = self.as_case().input.size() - count + self.output.len();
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
        let shown = &|file: &Path| self.workspace.shown(file);
        let read = &|file: &Path| normalise_case(read_file(file, MAX_CASE)?, verbatim);
        let [input, output] = texts(Reader { shown, read })?;
        let list =
            Reader { shown, read: &|file| read_file(file, MAX_CASE) }.agreed(&halves.args)?;
        let args =
            halves.args.first().map(|file| arguments::parse(&list).with_context(|| shown(file)));
        let name: String = name.strip_prefix(self.path).unwrap_or(name).to_string_lossy().into();
        Ok(StoredCase {
            // A pinned case is compared as it was when it was generated.
            spelling: if name.starts_with(PINNED) { Spelling::Shaped } else { Spelling::File },
            name,
            path: shown(halves.inputs.first().unwrap_or_else(|| &halves.args[0])),
            args: args.transpose()?.map(|list| Input::joined(&list)),
            input,
            output,
            timeout: None,
        })
    }
}
