//! A package's files, paired into cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;

use super::package::Package;
use crate::problem::Problems;
use crate::workspace::{MAX_CASE, normalise_case};

/// Every check holds all of a puzzle's cases in memory.
const MAX_TOTAL: ByteSize = ByteSize::gib(1);

pub struct ForeignCase {
    /// The source's name for it, which may hold anything at all.
    pub name: PathBuf,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

/// The files that share one name.
#[derive(Default)]
struct Halves<'a> {
    inputs: Vec<&'a Path>,
    outputs: Vec<&'a Path>,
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
        let mut problems = Problems::default();
        let read = |(name, halves): (PathBuf, Halves)| {
            let name = name.strip_prefix(folder).unwrap_or(&name).into();
            problems.keep(self.case(name, &halves, verbatim))
        };
        let cases = pairs.into_iter().filter_map(read).collect();
        problems.into_result().map(|()| cases)
    }

    fn case(&self, name: PathBuf, halves: &Halves, verbatim: bool) -> Result<ForeignCase> {
        let lacks = |file: &Path, other| {
            anyhow!("{}: half a case; add its {other}, or remove it", self.shown(file))
        };
        match (&halves.inputs[..], &halves.outputs[..]) {
            ([input, ..], []) => Err(lacks(input, ".out or .ans")),
            ([], [output, ..]) => Err(lacks(output, ".in")),
            (inputs, outputs) => Ok(ForeignCase {
                name,
                input: self.agreed_text(inputs, verbatim)?,
                output: self.agreed_text(outputs, verbatim)?,
            }),
        }
    }

    /// The text of files that claim the same place, such as `a.out` and `a.ans`.
    fn agreed_text(&self, files: &[&Path], verbatim: bool) -> Result<Vec<u8>> {
        let read = |file: &Path| {
            case_text(self.bytes(file, MAX_CASE)?, verbatim).with_context(|| self.shown(file))
        };
        let [first, others @ ..] = files else { return Ok(Vec::new()) };
        let text = read(first)?;
        for other in others {
            if read(other)? != text {
                let (first, other) = (self.shown(first), self.shown(other));
                bail!("{first}: it disagrees with {other}; remove the wrong one");
            }
        }
        Ok(text)
    }
}

/// As a workspace would read it, with advice that suits a puzzle that has no `puzzle.toml` yet.
pub fn case_text(bytes: Vec<u8>, verbatim: bool) -> Result<Vec<u8>> {
    normalise_case(bytes, verbatim).ok().context(
        "it is not text in UTF-8 or UTF-16; save it as UTF-8, or keep its bytes with --verbatim",
    )
}

fn pair(files: &[PathBuf]) -> BTreeMap<PathBuf, Halves<'_>> {
    let mut pairs = BTreeMap::<PathBuf, Halves>::new();
    for file in files {
        // Notepad and browsers add `.txt` unasked.
        let path = if ending(file) == "txt" { &file.with_extension("") } else { file };
        let name = path.with_extension("");
        match ending(path).as_str() {
            "in" => pairs.entry(name).or_default().inputs.push(file),
            "out" | "ans" => pairs.entry(name).or_default().outputs.push(file),
            _ => {}
        }
    }
    pairs
}

/// In lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
