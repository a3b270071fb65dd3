//! A solution file, and the bytes of it that count.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use golf_compare::Compare;

use super::{Config, Form, Function, MAX_SOURCE, StoredCase, read_file};
use crate::problem::suggest;
use crate::signature::{Signature, split_line};
use crate::visible::counted;

/// Exactly what is scored and what is compiled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    text: String,
    /// The line above the text that states a function's own type. It is not counted.
    signature: Option<String>,
    /// How many were dropped from the end.
    final_newlines: usize,
    /// Why the file is larger than the score, if it is.
    uncounted: Option<String>,
}

impl Source {
    pub fn new(saved: &str) -> Self {
        let unmarked = saved.strip_prefix('\u{feff}').unwrap_or(saved);
        let folded = unmarked.replace("\r\n", "\n");
        let text = folded.trim_end_matches('\n');
        let dropped = |count: usize, what| (count > 0).then(|| counted(count as u64, what));
        let reasons: Vec<String> = [
            dropped(usize::from(unmarked != saved), "byte-order mark"),
            dropped(unmarked.len() - folded.len(), "CRLF carriage return"),
            dropped(folded.len() - text.len(), "final newline"),
        ]
        .into_iter()
        .flatten()
        .collect();
        let uncounted = (!reasons.is_empty())
            .then(|| format!("{} bytes on disk; not counted: {}", saved.len(), reasons.join(", ")));
        Self {
            text: text.into(),
            signature: None,
            final_newlines: folded.len() - text.len(),
            uncounted,
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let saved = str::from_utf8(bytes).ok();
        Ok(Self::new(saved.context("it is not UTF-8, as Rust source must be; save it as UTF-8")?))
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&read_file(path, MAX_SOURCE)?)
    }

    /// The source of a function with its own signature, whose first line does not count.
    pub fn signature_apart(self) -> Self {
        match split_line(&self.text).filter(|_| self.signature.is_none()) {
            // Its file is always larger than its score, which needs no note.
            Some((line, text)) => {
                Self { text: text.into(), signature: Some(line.into()), ..Self::default() }
            }
            None => self,
        }
    }

    /// The source of a quine that must print its file to the byte.
    pub(crate) fn with_final_newlines(self) -> Self {
        let text = self.text + &"\n".repeat(self.final_newlines);
        Self { text, signature: self.signature, ..Self::default() }
    }

    pub fn signature(&self) -> Option<&str> {
        self.signature.as_deref()
    }

    /// The line of its file on which the text starts.
    pub(crate) fn first_line(&self) -> usize {
        1 + self.signature.iter().len()
    }

    /// The same text below the line that states `signature`.
    pub fn under(&self, signature: &Signature) -> Self {
        Self { signature: Some(signature.line()), ..self.clone() }
    }

    /// Another text below the same signature.
    pub fn with_text(&self, text: &str) -> Self {
        Self { signature: self.signature.clone(), ..Self::new(text) }
    }

    /// All that a file must hold to give this source again.
    pub fn saved(&self) -> String {
        self.signature.iter().map(|line| format!("{line}\n")).collect::<String>() + &self.text
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn chars(&self) -> usize {
        self.text.chars().count()
    }

    pub fn uncounted(&self) -> Option<&str> {
        self.uncounted.as_deref()
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// The file name without `.rs`; a form is part of it.
    pub name: String,
    /// From the workspace's root.
    pub path: String,
    pub form: Form,
    pub source: Source,
}

impl Config {
    /// `signature`, as it takes the inputs of a puzzle with these cases.
    pub(crate) fn fit(&self, signature: Signature, cases: &[StoredCase]) -> Signature {
        let inputs = cases.iter().filter_map(|case| str::from_utf8(&case.input).ok()).take(20);
        signature.for_puzzle(&self.shape, self.compare == Compare::Prefix, &Vec::from_iter(inputs))
    }

    pub(super) fn counts_final_newlines(&self) -> bool {
        self.compare == Compare::Quine && self.verbatim
    }

    /// Whether the answer with this name states its own type.
    pub fn has_own_signature(&self, answer: &str) -> bool {
        let is_own = |form: &str| form.eq_ignore_ascii_case(Form::OWN_SIGNATURE);
        answer.rsplit_once('.').is_some_and(|(_, form)| is_own(form))
            && !self.forms.iter().any(|form| is_own(&form.name))
    }
}

impl Solution {
    /// A solution in the form that its name asks for, or else the puzzle's first.
    pub fn new(
        name: &str,
        path: String,
        source: Source,
        config: &Config,
        cases: &[StoredCase],
    ) -> Result<Self> {
        if config.has_own_signature(name) {
            let source = source.signature_apart();
            let form = Form::with_own(match own_signature(&source) {
                Ok(signature) => Function::Own(config.fit(signature, cases)),
                Err(cause) => Function::Untyped(format!("{cause:#}")),
            });
            return Ok(Self { name: name.into(), path, form, source });
        }
        // It may have been kept before the puzzle declared a form by that name.
        let source = if source.signature.is_some() { Source::new(&source.saved()) } else { source };
        let source =
            if config.counts_final_newlines() { source.with_final_newlines() } else { source };
        let forms = &config.forms;
        let wanted = name.rsplit_once('.').map_or(&*forms[0].name, |(_, form)| form);
        let Some(form) = forms.iter().find(|form| form.name.eq_ignore_ascii_case(wanted)) else {
            bail!(
                "{path}: unknown form `{wanted}`. Rename the file, or declare [forms.{wanted}] \
                 in puzzle.toml; {}",
                suggest(wanted, forms.iter().map(|form| form.name.as_str()))
            );
        };
        Ok(Self { name: name.into(), path, form: form.clone(), source })
    }

    pub fn is_reference(&self) -> bool {
        Self::names_a_reference(&self.name)
    }

    pub fn names_a_reference(name: &str) -> bool {
        ["reference", "reference.fn"].iter().any(|it| name.eq_ignore_ascii_case(it))
    }

    /// The same name, form and signature with another source.
    pub fn with_source(&self, source: Source) -> Self {
        let signature = self.source.signature.clone();
        Self { source: Source { signature, ..source }, ..self.clone() }
    }
}

fn own_signature(source: &Source) -> Result<Signature> {
    const EXAMPLE: &str = "`//: fn(&str) -> usize`";
    match source.signature() {
        Some(line) => Signature::parse(line)
            .map_err(|cause| anyhow!("line 1: {cause}; write it like {EXAMPLE}")),
        None => Signature::stated_by(source.text()).map_err(|cause| {
            anyhow!(
                "{cause}; state its type in a first line such as {EXAMPLE}, which is not counted"
            )
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_editor_cannot_change_a_score() {
        for saved in ["é\nb", "é\nb\n\n", "\u{feff}é\r\nb\r\n"] {
            let source = Source::new(saved);
            assert_eq!((source.text(), source.bytes(), source.chars()), ("é\nb", 4, 3));
        }
    }

    #[test]
    fn uncounted_bytes_are_explained() {
        assert_eq!(Source::new("a ").uncounted(), None);
        assert_eq!(
            Source::new("\u{feff}a\r\nb\r\n").uncounted().unwrap(),
            "9 bytes on disk; not counted: 1 byte-order mark, 2 CRLF carriage returns, 1 final newline"
        );
    }
}
