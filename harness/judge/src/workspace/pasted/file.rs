//! From a saved file to stored cases.

use anyhow::Result;

use super::doubts;
use super::layout::read;
use super::paste::Paste;
use crate::case::Spelling;
use crate::problem::Problems;
use crate::value::{Shape, lone_string};
use crate::visible::{around, counted};
use crate::workspace::case::StoredCase;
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

    /// The line by which the file is refused until its doubtful cases are settled, if it has any.
    pub fn line_of_doubt(&self) -> Option<&'static str> {
        (!doubts::about(&self.paste).is_empty() && !self.text.contains(doubts::UNSURE))
            .then_some(doubts::UNSURE)
    }

    /// An error for each line that is refused.
    pub fn check(&self) -> Result<()> {
        let (mut problems, refusals) = (Problems::default(), &self.paste.refusals);
        if !refusals.is_empty() {
            problems.add(format!("{}: {}", self.path, match self.paste.has_cases {
                true => format!("it looks like {}, but not all of it is clear; mend it in place", self.paste.layout),
                false => "it has no layout that golf knows; mend it in place, with `->` between the sides of each case, or name their separator".into(),
            }));
        }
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

    /// What a reader of the report should know was left out.
    pub fn notes(&self) -> Vec<String> {
        let note =
            |line| format!("{}:{line}: any output will do there, so it is not run", self.path);
        self.paste.left_open.iter().map(note).collect()
    }

    /// Each is named for its line. Its input is what a program gets on stdin.
    pub fn cases(&self) -> impl Iterator<Item = StoredCase> {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        let unquoted =
            |side: &str| format!("{}\n", lone_string(side).as_deref().unwrap_or(side)).into();
        let lines = self.paste.cases.chunk_by(|a, b| a.line == b.line);
        lines.flat_map(|line| (1..).zip(line)).map(move |(place, case)| StoredCase {
            args: None,
            name: format!(
                "{file}:{}{}",
                case.line,
                if place > 1 { format!(".{place}") } else { String::new() }
            ),
            path: format!("{}:{}", self.path, case.line),
            input: unquoted(&case.input),
            output: unquoted(&case.output),
            spelling: match case.has_choices {
                true => Spelling::Choices,
                false => lone_string(&case.output).map_or(Spelling::Shaped, |_| Spelling::Quoted),
            },
            timeout: None,
        })
    }

    pub fn shape(&self) -> Shape {
        let sides = self.paste.cases.iter().flat_map(|case| {
            let most = if case.has_choices { usize::MAX } else { 1 };
            case.output.splitn(most, " or ").map(|output| [&*case.input, output])
        });
        Shape::of_pasted(&Vec::from_iter(sides))
    }
}
