//! A package's files, paired into cases.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use golf_compare::Comparison;
use golf_judge::problem::Problems;
use golf_judge::workspace::pairing::{Halves, Reader, pair};
use golf_judge::workspace::{MAX_CASE, normalise_case, read_file};

use super::package::Package;

/// Every check holds all of a puzzle's cases in memory.
const MAX_TOTAL: ByteSize = ByteSize::gib(1);

pub struct ForeignCase {
    /// The source's name for it, which may hold anything at all.
    pub name: PathBuf,
    pub input: Given,
    pub output: Vec<u8>,
    /// For a source that says of each case how it is compared.
    pub comparison: Option<Comparison>,
}

pub enum Given {
    Stdin(Vec<u8>),
    Arguments(Vec<String>),
}

impl ForeignCase {
    pub fn new(name: impl Into<PathBuf>, input: Given, output: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), input, output: output.into(), comparison: None }
    }
}

impl Package {
    /// The cases among `files`, named from `folder`. There is at least one.
    pub fn cases(
        &self,
        folder: &str,
        files: &[PathBuf],
        verbatim: bool,
    ) -> Result<Vec<ForeignCase>> {
        let (pairs, shown) = (pair(files), self.shown(folder));
        ensure!(
            !pairs.is_empty(),
            "{shown}: it has no cases to import; they are pairs of NAME.in and NAME.out or NAME.ans"
        );
        let halves = pairs.values().flat_map(|halves| halves.inputs.iter().chain(&halves.outputs));
        // A file that is too large by itself gets a message of its own.
        let total: u64 = halves.map(|file| self.size(file)).filter(|&n| n <= MAX_CASE.0).sum();
        ensure!(
            total <= MAX_TOTAL.0,
            "{shown}: its cases add up to more than the limit of {MAX_TOTAL}; remove the largest"
        );
        let reader = Reader {
            shown: &|file| self.shown(file),
            read: &|file| case_text(read_file(&self.resolve(file)?, MAX_CASE)?, verbatim),
        };
        let mut problems = Problems::default();
        let read = |(name, halves): (PathBuf, Halves)| {
            let [input, output] = problems.keep(reader.both(&halves))?;
            Some(ForeignCase::new(
                name.strip_prefix(folder).unwrap_or(&name),
                Given::Stdin(input),
                output,
            ))
        };
        let cases = pairs.into_iter().filter_map(read).collect();
        problems.into_result().map(|()| cases)
    }
}

/// As a workspace would read it, with advice that suits a puzzle that has no `puzzle.toml` yet.
pub fn case_text(bytes: Vec<u8>, verbatim: bool) -> Result<Vec<u8>> {
    normalise_case(bytes, verbatim).ok().context(
        "it is not text in UTF-8 or UTF-16; save it as UTF-8, or keep its bytes with --verbatim",
    )
}
