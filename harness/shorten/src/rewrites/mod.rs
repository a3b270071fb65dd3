//! The guesses. None has to be right: the compiler and the verifier decide.
//!
//! A trick that can be written as "this becomes that" is one line in `idioms.txt`. Any other is a
//! function and a row in its file's table, whose example is its test.

mod bounds;
mod branching;
mod buffers;
mod chains;
mod choices;
mod collections;
mod counters;
mod delete;
#[cfg(test)]
mod examples;
mod exits;
mod folds;
mod functions;
mod idioms;
mod keys;
pub mod library;
mod literal_outputs;
mod literals;
mod looping;
mod numbers;
mod operators;
mod own_types;
mod packing;
mod padding;
mod printing;
mod ranges;
mod reductions;
mod repeats;
mod results;
mod rewrite;
mod signatures;
mod statements;
mod substitution;
mod texts;
mod totals;
mod types;
mod variables;

use std::sync::LazyLock;

pub use bounds::LoopEnds;
use idioms::IDIOMS;
pub use keys::HashedChoices;
pub use literal_outputs::LiteralOutputs;
use literals::FITTED;
pub use packing::Packer;
use rewrite::Rewrite;
pub use rewrite::{Proposal, Rule};

use super::parsed::ParsedSource;
use super::template::Matcher;
use super::verifier::Coverage;

/// Rewrites that may pay only through the steps that they make possible.
const STRUCTURAL: &[&[Rewrite]] = &[
    buffers::REWRITES,
    chains::REWRITES,
    choices::REWRITES,
    collections::REWRITES,
    counters::REWRITES,
    folds::REWRITES,
    functions::REWRITES,
    library::REWRITES,
    numbers::REWRITES,
    own_types::REWRITES,
    padding::REWRITES,
    ranges::REWRITES,
    reductions::REWRITES,
    repeats::REWRITES,
    results::REWRITES,
    signatures::REWRITES,
    statements::STRUCTURAL,
    texts::REWRITES,
    totals::REWRITES,
    variables::STRUCTURAL,
];

const LOCAL: &[&[Rewrite]] = &[
    delete::REWRITES,
    literals::REWRITES,
    operators::REWRITES,
    printing::REWRITES,
    statements::LOCAL,
    types::REWRITES,
    variables::LOCAL,
];

/// The fitted ones come last.
static REWRITES: LazyLock<Vec<(Rule, &Rewrite)>> = LazyLock::new(|| {
    let named = |tables: &'static [&[Rewrite]], is_structural| {
        tables.iter().copied().flatten().map(move |rewrite| {
            let below = rewrite.path.strip_prefix(concat!(module_path!(), "::"));
            let name = below.unwrap_or(rewrite.path).replace("::", "/").replace('_', "-").leak();
            (Rule { name, chance: rewrite.chance, is_structural }, rewrite)
        })
    };
    named(STRUCTURAL, true).chain(named(LOCAL, false)).chain(named(&[FITTED], false)).collect()
});

/// The names of the rules that need nothing but a source.
pub fn names() -> impl Iterator<Item = &'static str> {
    let idioms = IDIOMS.iter().map(|idiom| idiom.rule);
    REWRITES.iter().map(|(rule, _)| *rule).chain(idioms).map(|rule| rule.name)
}

/// What each rewrite and idiom proposes. The order never changes.
pub fn propose(program: &ParsedSource, coverage: Coverage) -> impl Iterator<Item = Proposal> {
    let unsafe_here = if coverage == Coverage::Guessed { FITTED.len() } else { 0 };
    let rewrites = REWRITES[..REWRITES.len() - unsafe_here].iter().map(|&(rule, rewrite)| {
        let mut edits = Vec::new();
        (rewrite.propose)(program, &mut edits);
        Proposal { rule, edits }
    });
    let matcher = Matcher::new(program);
    rewrites
        .chain(IDIOMS.iter().map(move |it| Proposal { rule: it.rule, edits: it.edits(&matcher) }))
}
