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
mod literal_outputs;
mod literals;
mod looping;
mod numbers;
mod operators;
mod padding;
mod printing;
mod ranges;
mod results;
mod rewrite;
mod shortcuts;
mod statements;
mod structs;
mod substitution;
mod summaries;
mod texts;
mod tuples;
mod types;
mod variables;

pub use bounds::LoopEnds;
use idioms::IDIOMS;
pub use literal_outputs::LiteralOutputs;
pub use rewrite::Proposal;
use rewrite::Rewrite;

use super::parsed::ParsedSource;
use super::template::Matcher;

/// Rewrites that may pay only through the steps that they make possible.
const STRUCTURAL: &[&[Rewrite]] = &[
    buffers::REWRITES,
    chains::REWRITES,
    choices::REWRITES,
    collections::REWRITES,
    counters::REWRITES,
    folds::REWRITES,
    functions::REWRITES,
    numbers::REWRITES,
    padding::REWRITES,
    ranges::REWRITES,
    results::REWRITES,
    shortcuts::REWRITES,
    statements::STRUCTURAL,
    structs::REWRITES,
    summaries::REWRITES,
    texts::REWRITES,
    variables::STRUCTURAL,
];

const LOCAL: &[&[Rewrite]] = &[
    delete::REWRITES,
    literals::REWRITES,
    operators::REWRITES,
    printing::REWRITES,
    statements::LOCAL,
    tuples::REWRITES,
    types::REWRITES,
    variables::LOCAL,
];

/// Each rewrite, and whether it is structural.
fn rewrites() -> impl Iterator<Item = (&'static Rewrite, bool)> {
    let marked = |tables: &'static [&[Rewrite]], mark| {
        tables.iter().copied().flatten().zip(std::iter::repeat(mark))
    };
    marked(STRUCTURAL, true).chain(marked(LOCAL, false))
}

/// What each rewrite and idiom proposes, and whether it is structural. The order never changes.
pub fn propose(program: &ParsedSource) -> impl Iterator<Item = (Proposal, bool)> {
    let rewrites = rewrites().map(|(rewrite, is_structural)| {
        let mut edits = Vec::new();
        (rewrite.propose)(program, &mut edits);
        (Proposal { chance: rewrite.chance, edits }, is_structural)
    });
    let matcher = Matcher::new(program);
    rewrites.chain(IDIOMS.iter().map(move |idiom| {
        let edits = idiom.patterns.iter().flat_map(|it| matcher.rewrite(it, &idiom.replacement));
        (Proposal { chance: idiom.chance, edits: edits.collect() }, idiom.is_structural)
    }))
}
