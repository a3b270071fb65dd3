//! What a file of pasted cases holds.

use std::collections::HashMap;

use super::ambiguity::Ambiguity;

#[derive(Debug, Default, PartialEq)]
pub struct Paste {
    /// What it looks like, such as "a table".
    pub layout: &'static str,
    pub cases: Vec<PastedCase>,
    /// The lines that might be cases, but were taken for titles or remarks.
    pub titles: Vec<usize>,
    /// The lines where words in brackets were taken for a remark, or for something empty.
    pub asides: Vec<usize>,
    /// The lines of cases for which any output will do, so that they test nothing.
    pub left_open: Vec<usize>,
    pub refusals: Vec<Refusal>,
    /// What a reader took as written, but would [doubt](super::doubts) in a new paste.
    pub(super) doubts: Vec<Doubted>,
    /// Whether any line has the shape of a case. If none has, the file holds notes.
    pub has_cases: bool,
}

/// Both sides are as they are written, less any remark.
#[derive(Debug, PartialEq)]
pub struct PastedCase {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub input: String,
    pub output: String,
    /// Whether the output is several right ones, with `or` between them.
    pub has_choices: bool,
}

#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub line: usize,
    pub reason: Ambiguity,
}

#[derive(Debug, PartialEq)]
pub(super) struct Doubted {
    pub line: usize,
    pub reason: &'static str,
}

impl Paste {
    pub(super) fn of(layout: &'static str) -> Self {
        Self { layout, ..Self::default() }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.refusals.is_empty() && !self.cases.is_empty()
    }

    /// `index` counts lines from 0.
    pub(super) fn refuse(&mut self, index: usize, reason: impl Into<Ambiguity>) {
        self.refusals.push(Refusal { line: index + 1, reason: reason.into() });
    }

    /// Whether no input has two outputs, as happens when a block is cut in the wrong places.
    pub(super) fn is_consistent(&self) -> bool {
        let mut outputs = HashMap::new();
        self.cases
            .iter()
            .all(|case| *outputs.entry(&case.input).or_insert(&case.output) == &case.output)
    }
}
