//! What the search has learned: how each rewrite fares here, and what became of each edit.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use golf_judge::tokens::{Kind, code_tokens};

use super::sketch::Sketch;
use crate::edit::{Edit, Splice};
use crate::parsed::ParsedSource;
use crate::rewrites::{Proposal, Rule};
use crate::steps::Change;

/// An edit, and what is expected of it.
#[derive(Clone)]
pub struct Guess {
    pub edit: Edit,
    /// The probability that it passes.
    pub chance: f64,
    /// What it saves: an optimistic estimate, until the edit has been applied once.
    pub gain: isize,
    pub rule: Rule,
    /// Known once it has been applied.
    pub change: Option<Change>,
    /// The same for the same change in the same surroundings, wherever those have moved to.
    pub key: u64,
    pub rewrite: usize,
    /// Whether it is a detour after which no gain was seen.
    pub is_blind: bool,
    source: Sketch,
}

impl Guess {
    /// Expected gain for the cost of a trial. Likely edits share a trial, so they cost less;
    /// and a large gain is discounted, since the more an edit removes, the likelier it is to fail.
    pub fn worth(&self) -> f64 {
        (self.gain.clamp(0, 30) as f64).powf(0.5) * self.chance / (1.05 - self.chance)
    }

    /// What a repair of its result may cost.
    pub fn allowance(&self) -> isize {
        if self.rule.is_structural { HOPED_FOR } else { self.gain - 1 }
    }
}

#[derive(Default)]
pub struct Memory {
    notes: HashMap<u64, Note>,
    tallies: HashMap<usize, Tally>,
}

#[derive(Default)]
struct Note {
    gain: Option<isize>,
    /// What trials have made of its chance, short of a failure on its own.
    chance: Option<f64>,
    /// The sources in which it failed.
    failures: Vec<Sketch>,
    detours: u32,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    passed: f64,
    tried: f64,
    detours: u32,
}

/// How many trials a rewrite's stated chance counts for.
const PRIOR_WEIGHT: f64 = 8.0;
const LEAST_CHANCE: f64 = 0.004;
/// The bytes on each side of an edit that are part of its identity.
const SURROUNDINGS: usize = 3;
const ENDS: usize = 40;
/// What a structural edit saves is hard to foresee, so it is taken for much until it is measured.
const HOPED_FOR: isize = 30;
/// One rewrite's edits of one source stop at about this many bytes, which bounds memory.
const MOST_PROPOSED: usize = 40_000;

impl Memory {
    /// Each distinct edit once, with what is known about it.
    pub fn guesses(
        &self,
        program: &ParsedSource,
        proposals: &mut dyn Iterator<Item = Proposal>,
    ) -> Vec<Guess> {
        let names: HashSet<&str> = program.bindings().map(|b| b.name.as_str()).collect();
        let (mut seen, mut guesses, source) =
            (HashSet::new(), Vec::<Guess>::new(), Sketch::of(program));
        for (rewrite, Proposal { rule, edits }) in proposals.enumerate() {
            let Tally { passed, tried, .. } =
                self.tallies.get(&rewrite).copied().unwrap_or_default();
            let usual =
                ((passed + rule.chance * PRIOR_WEIGHT) / (tried + PRIOR_WEIGHT)).max(LEAST_CHANCE);
            let mut room = MOST_PROPOSED;
            for edit in edits.into_iter().filter(|edit| !edit.is_empty()) {
                let key = key(program.source(), &edit, rewrite);
                let note = self.notes.get(&key);
                let chance = note.map_or(usual, |note| note.chance(usual, &source));
                if chance == 0.0 {
                    seen.insert(edit);
                    continue;
                }
                if room == 0 {
                    continue;
                }
                room = room.saturating_sub(edit.splices.iter().map(|s| s.text.len() + 100).sum());
                let gain =
                    note.and_then(|note| note.gain).unwrap_or_else(|| match rule.is_structural {
                        true => HOPED_FOR,
                        false => estimate(program.source(), &names, &edit),
                    });
                guesses.push(Guess {
                    edit,
                    chance,
                    gain,
                    rule,
                    change: None,
                    key,
                    rewrite,
                    is_blind: false,
                    source,
                });
            }
        }
        // Several rules may propose one edit. The likeliest speaks for it.
        guesses.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        guesses.retain(|guess| seen.insert(guess.edit.clone()));
        guesses
    }

    /// Takes in what trials of the same edit in other sources have shown since it was proposed.
    pub fn update(&self, guess: &mut Guess) {
        if let Some(note) = self.notes.get(&guess.key) {
            guess.chance = note.chance(1.0, &guess.source).min(note.chance.unwrap_or(guess.chance));
        }
    }

    pub fn measured(&mut self, guess: &mut Guess, gain: isize) {
        guess.gain = gain;
        self.notes.entry(guess.key).or_default().gain = Some(gain);
    }

    pub fn passed(&mut self, guess: &Guess) {
        self.count(guess, 1.0);
        self.notes.entry(guess.key).or_default().chance = Some(0.92);
    }

    pub fn failed(&mut self, guess: &Guess) {
        self.count(guess, 0.0);
        self.broke(guess);
    }

    /// The edit did not even give Rust, which costs no trial and so is not held against its rewrite.
    pub fn broke(&mut self, guess: &Guess) {
        let note = self.notes.entry(guess.key).or_default();
        note.chance = None;
        note.failures.push(guess.source);
    }

    /// Lowers each chance by Bayes' rule. Smaller chances make smaller groups, which bisects.
    pub fn failed_together(&mut self, group: &mut [Guess]) {
        let all: f64 = group.iter().map(|guess| guess.chance).product();
        for guess in group {
            guess.chance = (guess.chance - all) / (1.0 - all);
            self.notes.entry(guess.key).or_default().chance = Some(guess.chance);
        }
    }

    pub fn took_detour(&mut self, guess: &Guess) {
        self.notes.entry(guess.key).or_default().detours += 1;
        self.tallies.entry(guess.rewrite).or_default().detours += 1;
    }

    /// How well-trodden a detour is: by how often this edit, and its rewrite, began one.
    pub fn familiarity(&self, guess: &Guess) -> f64 {
        let own = self.notes.get(&guess.key).map_or(0, |note| note.detours);
        let alike = self.tallies.get(&guess.rewrite).map_or(0, |tally| tally.detours);
        f64::from(own) + f64::from(alike).ln_1p() / 2.0
    }

    /// Only an edit's first verdict says something about its rewrite.
    fn count(&mut self, guess: &Guess, passed: f64) {
        let is_new = |note: &Note| note.failures.is_empty() && note.chance.is_none_or(|c| c < 0.92);
        if self.notes.get(&guess.key).is_none_or(is_new) {
            let tally = self.tallies.entry(guess.rewrite).or_default();
            tally.passed += passed;
            tally.tried += 1.0;
        }
    }
}

impl Note {
    /// A failed edit may work in a source that is different enough.
    fn chance(&self, usual: f64, source: &Sketch) -> f64 {
        let distances = self.failures.iter().map(|failure| failure.distance(source));
        let Some(nearest) = distances.min_by(f64::total_cmp) else {
            return self.chance.unwrap_or(usual);
        };
        let doubt = nearest * 0.5_f64.powi(self.failures.len() as i32 - 1);
        self.chance.map_or(usual * doubt, |chance| chance.min(4.0 * nearest))
    }
}

/// A long text is known by its ends, so that a change in its middle does not make the edit new.
fn key(source: &str, edit: &Edit, rewrite: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    edit.signature.hash(&mut hasher);
    for Splice { span, text } in &edit.splices {
        let around =
            span.start.saturating_sub(SURROUNDINGS)..source.len().min(span.end + SURROUNDINGS);
        let old = &source.as_bytes()[around];
        match old.len() > 2 * ENDS {
            true => (&old[..ENDS], &old[old.len() - ENDS..], rewrite).hash(&mut hasher),
            false => old.hash(&mut hasher),
        }
        text.hash(&mut hasher);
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
        let rule = Rule { name: "delete", chance: 0.8, is_structural: false };
        let edits = program.occurrences("mut").map(Edit::delete).collect();
        memory.guesses(&program, &mut [Proposal { rule, edits }].into_iter())
    }

    #[test]
    fn a_failure_is_remembered_where_the_code_has_moved_to_and_fades_with_distance() {
        let mut memory = Memory::default();
        memory.failed(&guesses(&memory, "let mut a=1;f(a,a+1,a*2);")[0]);
        assert!(guesses(&memory, "let mut a=1;f(a,a+1,a*2);").is_empty());
        let near = guesses(&memory, "let mut b=2;let mut a=1;f(a,a+1,a*2);");
        let far = guesses(&memory, "let mut a=[g()];while h{}");
        assert!(near[1].chance < far[0].chance && far[0].chance < near[0].chance);
    }

    #[test]
    fn a_failed_group_casts_doubt_on_each_member() {
        let mut memory = Memory::default();
        let mut group = guesses(&memory, "let mut b=2;let mut a=1;");
        memory.failed_together(&mut group);
        assert!(group.iter().all(|guess| (0.4..0.5).contains(&guess.chance)));
    }
}
