//! A program to work on, with the text that is judged and scored for it.

use std::sync::Arc;

use golf_judge::signature::Signature;
use golf_judge::workspace::Source;

use super::edit::Edit;
use super::finish::finish;
use super::parsed::ParsedSource;
use super::safe::{self, Lints};
use super::steps::{Step, Trail};
use super::strings::minify_strings_too;
use super::{minify, normal, rename};

#[derive(Clone)]
pub struct Candidate {
    /// Its names are long and stay the same from step to step.
    pub program: ParsedSource,
    pub text: String,
    pub trail: Trail,
    routine: Routine,
    /// Texts of the program that no edit may change.
    kept: Arc<[String]>,
}

/// What is done after every edit, without a trial. Macros can defeat any of it.
#[derive(Clone, Copy, PartialEq)]
enum Routine {
    /// Tidying, the normal spellings, the finishing ones, and renaming.
    Full,
    TidyAndRename,
    Tidy,
    Nothing,
}

impl Candidate {
    /// `source` after the safe steps: all of them, and then fewer.
    pub fn starts(source: &Source) -> impl Iterator<Item = Self> {
        let signature =
            source.signature().and_then(|line| Signature::parse(line).ok()).map(Arc::new);
        let source = source.text();
        let routines = [Routine::Full, Routine::TidyAndRename, Routine::Tidy];
        let ways = routines.into_iter().flat_map(|it| [(it, Lints::Drop), (it, Lints::Keep)]);
        let stripped = ways.filter_map(|(routine, lints)| {
            let program = safe::strip(source, lints)?;
            match routine {
                Routine::Tidy => Self::new(program, routine),
                _ => Self::new(ParsedSource::parse(&rename::distinct(&program))?, routine),
            }
        });
        // A quine must lose its spaces in the copy of itself too.
        let unspaced = [minify, minify_strings_too].into_iter().filter_map(|minify| {
            Self::new(ParsedSource::parse(&minify(source))?, Routine::Nothing)
        });
        stripped.chain(unspaced).map(move |start| start.under(signature.clone()))
    }

    #[cfg(test)]
    pub fn first(source: &str) -> Self {
        Self::starts(&Source::new(source).signature_apart()).next().expect(source)
    }

    fn new(program: ParsedSource, routine: Routine) -> Option<Self> {
        let program = match routine {
            Routine::Full => safe::tidy_with(program, normal::steps)?,
            Routine::Nothing => program,
            _ => safe::tidy(program)?,
        };
        let text = match routine {
            Routine::Full => rename::letters(&finish(&program)?),
            Routine::TidyAndRename => rename::letters(&program),
            _ => program.source().to_owned(),
        };
        Some(Self { program, text, trail: Trail::default(), routine, kept: Arc::default() })
    }

    fn under(mut self, signature: Option<Arc<Signature>>) -> Self {
        self.program.signature = signature;
        self
    }

    pub fn source(&self) -> Source {
        self.program.typed(&self.text)
    }

    /// Gives `None` where no compiler is needed to see that the result is broken.
    pub fn edited(&self, edit: &Edit) -> Option<Self> {
        let program = ParsedSource::parse(&edit.splice(self.program.source()))?;
        let signature = match &edit.signature {
            Some(line) => Some(Signature::parse(line).ok()?.into()),
            None => self.program.signature.clone(),
        };
        let edited = Self::new(program, self.routine)?.under(signature);
        let count = |it: &Self, text: &str| it.program.source().matches(text).count();
        let is_whole = edited.program.names.free.is_subset(&self.program.names.free)
            && self.kept.iter().all(|text| count(&edited, text) >= count(self, text));
        is_whole.then(|| Self { kept: self.kept.clone(), trail: self.trail.clone(), ..edited })
    }

    pub fn after(self, steps: impl IntoIterator<Item = Step>) -> Self {
        Self { trail: steps.into_iter().fold(self.trail, Trail::then), ..self }
    }

    pub fn keeping(self, kept: Vec<String>) -> Self {
        Self { kept: kept.into(), ..self }
    }
}
