//! From a saved file to stored cases.

use anyhow::Result;

use super::paste::Paste;
use super::reader::read;
use crate::problem::Problems;
use crate::value::{Notation, lone_string};
use crate::visible::{around, counted};
use crate::workspace::case::StoredCase;
use crate::workspace::config::Config;
use crate::workspace::text::decode;

pub const PASTED_FILE: &str = "cases.txt";
/// A file that is unclear throughout need not be shown to be so on every line.
const MOST_REFUSALS: usize = 10;

/// A file of pasted cases, and the name that messages give it.
pub struct PastedFile {
    path: String,
    text: String,
    pub paste: Paste,
}

impl PastedFile {
    pub fn read(bytes: &[u8], path: &str) -> Result<Self> {
        let text = match decode(bytes) {
            Ok(text) => text,
            // Notes may be in any encoding, since nothing is taken from them.
            Err(_) if !read(&String::from_utf8_lossy(bytes).replace('\0', "")).has_cases => {
                String::new()
            }
            Err(error) => return Err(error.context(path.to_owned())),
        };
        Ok(Self { path: path.into(), paste: read(&text), text })
    }

    /// An error for each line that is refused.
    pub fn check(&self) -> Result<()> {
        let (mut problems, refusals) = (Problems::default(), &self.paste.refusals);
        for refusal in refusals.iter().take(MOST_REFUSALS) {
            let line = self.text.lines().nth(refusal.line - 1).unwrap_or_default().trim();
            let quoted = around(line.as_bytes(), 0, 100);
            problems.add(format!("{}:{}: {}\n{quoted}", self.path, refusal.line, refusal.reason));
        }
        if let Some(more @ 1..) = refusals.len().checked_sub(MOST_REFUSALS) {
            problems.add(format!(
                "{}: and {}",
                self.path,
                counted(more as u64, "more unclear line")
            ));
        }
        problems.into_result()
    }

    /// Each is named for its line. Its input is what a program gets on stdin.
    pub fn cases(&self) -> impl Iterator<Item = StoredCase> {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        self.paste.cases.iter().map(move |case| StoredCase {
            args: None,
            name: format!("{file}:{}", case.line),
            path: format!("{}:{}", self.path, case.line),
            input: format!("{}\n", lone_string(&case.input).as_ref().unwrap_or(&case.input)).into(),
            output: format!("{}\n", case.output).into(),
            timeout: None,
        })
    }

    pub fn notation(&self) -> Notation {
        Notation::of(self.paste.cases.iter().map(|case| [&*case.input, &*case.output]))
    }
}

impl Config {
    /// `Some` if the case with this name is compared by value. One in a pair of files is not,
    /// unless `--pin` saved it from among the generated cases, which have no name.
    pub fn notation_for(&self, case: &str) -> Option<Notation> {
        let is_pasted =
            || case.split_once(':').is_some_and(|(file, _)| file.eq_ignore_ascii_case(PASTED_FILE));
        self.notation.filter(|_| case.is_empty() || case.starts_with("pinned") || is_pasted())
    }
}
