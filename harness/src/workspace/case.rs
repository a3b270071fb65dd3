//! Stored cases: `.in` files paired with `.out` or `.ans` files.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use super::Workspace;
use super::listing::Listed;
use super::text::{MAX_CASE, normalise_case, read_file};
use crate::problem::Problems;

#[derive(Clone, Debug, Hash)]
pub struct Case {
    /// The path below its folder, without the ending.
    pub name: String,
    /// The `.in` file, from the workspace's root.
    pub path: String,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

/// The files that share one name.
#[derive(Default)]
pub(super) struct Halves<'a> {
    inputs: Vec<&'a Listed>,
    outputs: Vec<&'a Listed>,
}

impl Halves<'_> {
    pub fn has_output(&self) -> bool {
        !self.outputs.is_empty()
    }
}

pub(super) fn pair(files: &[Listed]) -> BTreeMap<&str, Halves<'_>> {
    let mut pairs = BTreeMap::<&str, Halves>::new();
    for file in files {
        match file.ending.as_str() {
            "in" => pairs.entry(&file.stem).or_default().inputs.push(file),
            "out" | "ans" => pairs.entry(&file.stem).or_default().outputs.push(file),
            _ => {}
        }
    }
    pairs
}

impl Workspace {
    pub(super) fn cases(
        &self,
        files: &[Listed],
        verbatim: bool,
        problems: &mut Problems,
    ) -> Vec<Case> {
        for file in files.iter().filter(|file| file.ending == "txt") {
            if [".in", ".out", ".ans"].iter().any(|e| file.stem.to_lowercase().ends_with(e)) {
                let path = self.shown(&file.path);
                problems.add(format!("{path}: the `.txt` hides this case; rename it without"));
            }
        }
        let read = |(name, halves): (&str, Halves)| {
            if let ([input, ..], []) = (&halves.inputs[..], &halves.outputs[..]) {
                bail!("{}: half a case; add {name}.out, or remove it", self.shown(&input.path));
            }
            self.case(name, &halves, verbatim)
        };
        pair(files).into_iter().filter_map(|pair| problems.keep(read(pair))).collect()
    }

    /// A missing output is read as empty.
    pub(super) fn case(&self, name: &str, halves: &Halves, verbatim: bool) -> Result<Case> {
        let Some(input) = halves.inputs.first() else {
            let output = self.shown(&halves.outputs[0].path);
            bail!("{output}: half a case; add {name}.in (it may be empty), or remove it");
        };
        Ok(Case {
            name: name.into(),
            path: self.shown(&input.path),
            input: self.agreed_text(&halves.inputs, verbatim)?,
            output: self.agreed_text(&halves.outputs, verbatim)?,
        })
    }

    /// The text of files that claim the same place, such as `a.out` and `a.ans`.
    fn agreed_text(&self, files: &[&Listed], verbatim: bool) -> Result<Vec<u8>> {
        let read = |file: &Listed| {
            (read_file(&file.path, MAX_CASE).and_then(|bytes| normalise_case(bytes, verbatim)))
                .with_context(|| self.shown(&file.path))
        };
        let [first, others @ ..] = files else { return Ok(Vec::new()) };
        let text = read(first)?;
        for other in others {
            if read(other)? != text {
                let (first, other) = (self.shown(&first.path), self.shown(&other.path));
                bail!("{first}: it disagrees with {other}; remove the wrong one");
            }
        }
        Ok(text)
    }
}
