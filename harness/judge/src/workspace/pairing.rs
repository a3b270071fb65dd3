//! Which files make a case: an `.in` or `.args` or both, and an `.out` or `.ans` of the same name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// The files that share one name.
#[derive(Default)]
pub struct Halves<'a> {
    pub inputs: Vec<&'a Path>,
    pub args: Vec<&'a Path>,
    pub outputs: Vec<&'a Path>,
}

/// How to name a file in a message, and how to read it.
pub struct Reader<'r> {
    pub shown: &'r dyn Fn(&Path) -> String,
    pub read: &'r dyn Fn(&Path) -> Result<Vec<u8>>,
}

/// The halves under each path without its ending.
pub fn pair<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> BTreeMap<PathBuf, Halves<'a>> {
    let mut pairs = BTreeMap::<PathBuf, Halves>::new();
    for file in files {
        // Notepad and browsers add `.txt` unasked.
        let path = if ending(file) == "txt" { &file.with_extension("") } else { file };
        let name = path.with_extension("");
        match ending(path).as_str() {
            "in" => pairs.entry(name).or_default().inputs.push(file),
            "args" => pairs.entry(name).or_default().args.push(file),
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

impl Reader<'_> {
    /// The input and the output.
    pub fn both(&self, Halves { inputs, args, outputs }: &Halves) -> Result<[Vec<u8>; 2]> {
        match (inputs.first().or(args.first()), &outputs[..]) {
            (Some(file), []) => {
                bail!("{}: half a case; add its .out or .ans, or remove it", (self.shown)(file))
            }
            (None, [file, ..]) => bail!(
                "{}: half a case; add its .in, which may be empty, or remove it",
                (self.shown)(file)
            ),
            _ => Ok([self.agreed(inputs)?, self.agreed(outputs)?]),
        }
    }

    /// The text of files that claim the same place, such as `a.out` and `a.ans`.
    pub fn agreed(&self, files: &[&Path]) -> Result<Vec<u8>> {
        let read = |file| (self.read)(file).with_context(|| (self.shown)(file));
        let [first, others @ ..] = files else { return Ok(Vec::new()) };
        let text = read(first)?;
        for other in others {
            if read(other)? != text {
                let (first, other) = ((self.shown)(first), (self.shown)(other));
                bail!("{first}: it disagrees with {other}; remove the wrong one");
            }
        }
        Ok(text)
    }
}
