//! The steps that led to a candidate.

use std::sync::Arc;

use super::parsed::ParsedSource;

/// The name of the steps that follow every edit.
const TIDY: &str = "tidy";

/// How many tokens of a change are kept.
const LONGEST_CHANGE: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub rule: &'static str,
    /// Negative for a step that only paid later.
    pub saved: isize,
    pub change: Option<Change>,
}

/// The start of the code that a step replaced, and of what it put there.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub old: String,
    pub new: String,
}

impl Step {
    pub fn between(
        rule: &'static str,
        saved: isize,
        old: &ParsedSource,
        new: &ParsedSource,
    ) -> Self {
        Self { rule, saved, change: Some(Change::between(old, new)) }
    }

    pub fn tidy(saved: isize) -> Self {
        Self { rule: TIDY, saved, change: None }
    }
}

impl Change {
    pub fn between(old: &ParsedSource, new: &ParsedSource) -> Self {
        if let Some((old, new)) = old.signature.as_ref().zip(new.signature.as_ref())
            && old != new
        {
            return Self { old: old.to_string(), new: new.to_string() };
        }
        let head = old.tokens().zip(new.tokens()).take_while(|(a, b)| a.text == b.text).count();
        let ends = old.tokens().rev().zip(new.tokens().rev());
        let rest = old.tokens().count().min(new.tokens().count()) - head;
        let tail = ends.take(rest).take_while(|(a, b)| a.text == b.text).count();
        let [old, new] = [old, new].map(|program| {
            let length = program.tokens().count() - head - tail;
            let mut changed = program.tokens().skip(head).take(length.min(LONGEST_CHANGE));
            let Some(first) = changed.next() else { return String::new() };
            let text = &program.source()[first.start..changed.last().unwrap_or(first).end()];
            text.to_owned() + if length > LONGEST_CHANGE { "…" } else { "" }
        });
        Self { old, new }
    }
}

/// Candidates share the steps that they have in common.
#[derive(Clone, Default)]
pub struct Trail(Option<Arc<(Self, Step)>>);

impl Trail {
    pub fn then(self, step: Step) -> Self {
        Self(Some(Arc::new((self, step))))
    }

    pub fn steps(&self) -> Vec<Step> {
        let links = std::iter::successors(self.0.as_deref(), |(earlier, _)| earlier.0.as_deref());
        let mut steps = Vec::from_iter(links.map(|(_, step)| step.clone()));
        steps.reverse();
        steps
    }
}
