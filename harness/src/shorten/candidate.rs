//! A program to work on, with the text that is judged and scored for it.

use super::edit::Edit;
use super::parsed::ParsedSource;
use super::{rename, safe};

#[derive(Clone)]
pub struct Candidate {
    /// Its names are long and stay the same from step to step.
    pub program: ParsedSource,
    pub text: String,
    /// Macros can defeat tidying and renaming; then the search does without both.
    is_tidied: bool,
}

impl Candidate {
    /// `source` after the safe steps: all of them, and then fewer.
    pub fn starts(source: &str) -> Vec<Self> {
        let stripped = safe::strip(source);
        let distinct = stripped.as_ref().and_then(|p| ParsedSource::parse(&rename::distinct(p)));
        let attempts = [(distinct, true), (stripped, false), (ParsedSource::parse(source), false)];
        attempts.into_iter().filter_map(|(program, tidied)| Self::new(program?, tidied)).collect()
    }

    fn new(program: ParsedSource, is_tidied: bool) -> Option<Self> {
        let program = if is_tidied { safe::tidy(program)? } else { program };
        let text = if is_tidied { rename::letters(&program) } else { program.source().to_owned() };
        Some(Self { program, text, is_tidied })
    }

    /// Gives `None` where no compiler is needed to see that the result is broken.
    pub fn edited(&self, edit: &Edit) -> Option<Self> {
        let program = ParsedSource::parse(&edit.splice(self.program.source()))?;
        let edited = Self::new(program, self.is_tidied)?;
        edited.program.names.free.is_subset(&self.program.names.free).then_some(edited)
    }

    /// The bytes saved by moving to `other`.
    pub fn gain(&self, other: &Self) -> isize {
        self.text.len() as isize - other.text.len() as isize
    }
}
