//! What the search has learned: how each rewrite fares here, and what became of each edit.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::edit::{Edit, Splice};
use super::parsed::ParsedSource;
use super::rewrites::Proposal;
use crate::syntax::{Kind, code_tokens};

/// An edit, and what is expected of it.
#[derive(Clone)]
pub struct Guess {
    pub edit: Edit,
    /// The probability that it passes.
    pub chance: f64,
    /// Bytes saved: an optimistic estimate, until the edit has been applied once.
    pub gain: isize,
    /// The same for the same change in the same surroundings, wherever those have moved to.
    key: u64,
    rewrite: usize,
}

impl Guess {
    pub fn is_same(&self, other: &Self) -> bool {
        self.key == other.key
    }

    /// Expected gain for the cost of a trial. Likely edits share a trial, so they cost less;
    /// and a large gain is discounted, since the more an edit removes, the likelier it is to fail.
    pub fn worth(&self) -> f64 {
        (self.gain.max(0) as f64).powf(0.6) * self.chance / (1.05 - self.chance)
    }
}

#[derive(Default)]
pub struct Memory {
    notes: HashMap<u64, Note>,
    tallies: HashMap<usize, Tally>,
    /// How much the program has changed so far, where 1 is all of it.
    drift: f64,
}

#[derive(Default)]
struct Note {
    gain: Option<isize>,
    /// What trials have made of its chance, short of a failure on its own.
    chance: Option<f64>,
    failures: i32,
    failed_at_drift: f64,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    passed: f64,
    tried: f64,
}

/// How many trials a rewrite's stated chance counts for.
const PRIOR_WEIGHT: f64 = 6.0;
const LEAST_CHANCE: f64 = 0.004;
/// The bytes on each side of an edit that are part of its identity.
const SURROUNDINGS: usize = 4;
const ENDS: usize = 20;

impl Memory {
    /// Each distinct edit once, with what is known about it.
    pub fn guesses(&self, program: &ParsedSource, proposals: Vec<Proposal>) -> Vec<Guess> {
        let names: HashSet<&str> = program.bindings().map(|b| b.name.as_str()).collect();
        let mut seen = HashSet::new();
        let mut guesses = Vec::new();
        for (rewrite, Proposal { chance, edits }) in proposals.into_iter().enumerate() {
            let Tally { passed, tried } = self.tallies.get(&rewrite).copied().unwrap_or_default();
            let usual =
                ((passed + chance * PRIOR_WEIGHT) / (tried + PRIOR_WEIGHT)).max(LEAST_CHANCE);
            for edit in edits.into_iter().filter(|edit| !edit.splices.is_empty()) {
                if seen.insert(edit.clone()) {
                    let key = key(program.source(), &edit, rewrite);
                    let note = self.notes.get(&key);
                    let chance = note.map_or(usual, |note| self.chance(note, usual));
                    let gain = note.and_then(|note| note.gain);
                    let gain = gain.unwrap_or_else(|| estimate(program.source(), &names, &edit));
                    guesses.push(Guess { edit, chance, gain, key, rewrite });
                }
            }
        }
        guesses
    }

    /// A failed edit may work once enough has changed elsewhere.
    fn chance(&self, note: &Note, usual: f64) -> f64 {
        let changed = (self.drift - note.failed_at_drift).min(1.0);
        let doubt = if note.failures > 0 { changed * 0.3_f64.powi(note.failures) } else { 1.0 };
        note.chance.unwrap_or(usual * doubt)
    }

    pub fn measured(&mut self, guess: &mut Guess, gain: isize) {
        guess.gain = gain;
        self.notes.entry(guess.key).or_default().gain = Some(gain);
    }

    pub fn passed(&mut self, guess: &Guess) {
        self.count(guess, 1.0);
        self.notes.entry(guess.key).or_default().chance = Some(0.9);
    }

    pub fn failed(&mut self, guess: &Guess) {
        self.count(guess, 0.0);
        self.broke(guess);
    }

    /// The edit did not even give Rust, which costs no trial and so is not held against its rewrite.
    pub fn broke(&mut self, guess: &Guess) {
        let note = self.notes.entry(guess.key).or_default();
        (note.chance, note.failed_at_drift) = (None, self.drift);
        note.failures += 1;
    }

    /// Lowers each chance by Bayes' rule. Smaller chances make smaller groups, which bisects.
    pub fn failed_together(&mut self, group: &mut [Guess]) {
        let all: f64 = group.iter().map(|guess| guess.chance).product();
        for guess in group {
            guess.chance = (guess.chance - all) / (1.0 - all);
            self.notes.entry(guess.key).or_default().chance = Some(guess.chance);
        }
    }

    pub fn moved(&mut self, share_of_program: f64) {
        self.drift += share_of_program;
    }

    /// Only an edit's first verdict says something about its rewrite.
    fn count(&mut self, guess: &Guess, passed: f64) {
        if self.notes.get(&guess.key).is_none_or(|note| note.failures == 0) {
            let tally = self.tallies.entry(guess.rewrite).or_default();
            tally.passed += passed;
            tally.tried += 1.0;
        }
    }
}

/// A long text is known by its ends, so that a change in its middle does not make the edit new.
fn key(source: &str, edit: &Edit, rewrite: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    for Splice { span, text } in &edit.splices {
        let around =
            span.start.saturating_sub(SURROUNDINGS)..source.len().min(span.end + SURROUNDINGS);
        for text in [&source.as_bytes()[around], text.as_bytes()] {
            match text.len() > 2 * ENDS {
                true => (&text[..ENDS], &text[text.len() - ENDS..], rewrite).hash(&mut hasher),
                false => text.hash(&mut hasher),
            }
        }
    }
    hasher.finish()
}

/// Counts names as one byte, and hopes that a pair of parentheses will go.
fn estimate(source: &str, names: &HashSet<&str>, edit: &Edit) -> isize {
    let size = |text: &str| -> isize {
        let sizes = code_tokens(text).into_iter().map(|token| match token.kind {
            Kind::Name if names.contains(token.text) => 1,
            Kind::Name if !source.contains(token.text) => 1,
            _ if matches!(token.text, "(" | ")") => 0,
            _ => token.text.len() as isize,
        });
        sizes.sum()
    };
    let saved =
        edit.splices.iter().map(|splice| size(&source[splice.span.clone()]) - size(&splice.text));
    saved.sum::<isize>() + 2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guesses(memory: &Memory, source: &str) -> Vec<Guess> {
        let program = ParsedSource::parse(source).unwrap();
        let edits = program.occurrences("mut").map(Edit::delete).collect();
        memory.guesses(&program, vec![Proposal { chance: 0.8, edits }])
    }

    #[test]
    fn a_failure_is_remembered_where_the_code_has_moved_to_and_fades() {
        let mut memory = Memory::default();
        memory.failed(&guesses(&memory, "let mut a=1;")[0]);
        let later = "let mut b=2;let mut a=1;";
        assert!(
            matches!(&guesses(&memory, later)[..], [b, a] if b.chance > 0.5 && a.chance == 0.0)
        );
        memory.moved(0.5);
        assert!(guesses(&memory, later)[1].chance > 0.0);
    }

    #[test]
    fn a_failed_group_casts_doubt_on_each_member() {
        let mut memory = Memory::default();
        let mut group = guesses(&memory, "let mut b=2;let mut a=1;");
        memory.failed_together(&mut group);
        assert!(group.iter().all(|guess| (0.4..0.5).contains(&guess.chance)));
    }
}
