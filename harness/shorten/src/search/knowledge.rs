//! What all the descents of a search share.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use golf_judge::build::Replacement;

use super::memory::{Guess, Memory};
use super::repairs::{REPAIR, repaired};
use crate::candidate::Candidate;
use crate::edit::Edit;
use crate::rewrites::{self, HashedChoices, LiteralOutputs, LoopEnds, Packer};
use crate::steps::{Change, Step};
use crate::values::Discoveries;
use crate::verifier::Verifier;

pub struct Knowledge<'a> {
    pub verifier: &'a mut dyn Verifier,
    pub random: fastrand::Rng,
    pub memory: Memory,
    pub discoveries: Discoveries,
    pub bounds: LoopEnds,
    pub literal_outputs: LiteralOutputs,
    pub hashed_choices: HashedChoices,
    pub packer: Packer,
    /// By the digest of a text, like `visited`.
    verdicts: HashMap<u64, bool>,
    /// The candidates that some descent has stood on. No other needs to.
    visited: HashSet<u64>,
    /// For the candidates of the latest screening that did not compile.
    advice: HashMap<u64, Vec<Replacement>>,
    /// Candidates that have taken such advice, and wait to be screened.
    pub repaired: Vec<Candidate>,
}

fn digest(candidate: &Candidate) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&candidate.text, &candidate.program.signature).hash(&mut hasher);
    hasher.finish()
}

impl<'a> Knowledge<'a> {
    pub fn new(verifier: &'a mut dyn Verifier, seed: u64) -> Self {
        Self {
            discoveries: Discoveries::new(verifier),
            packer: Packer::new(verifier.score("é") == 1),
            verifier,
            random: fastrand::Rng::with_seed(seed),
            memory: Memory::default(),
            bounds: LoopEnds::default(),
            literal_outputs: LiteralOutputs::default(),
            hashed_choices: HashedChoices::default(),
            verdicts: HashMap::new(),
            visited: HashSet::new(),
            advice: HashMap::new(),
            repaired: Vec::new(),
        }
    }

    pub fn score(&self, candidate: &Candidate) -> usize {
        self.verifier.score(&candidate.text)
    }

    /// Everything that might be done to a candidate, the worthiest last.
    pub fn guesses(&mut self, Candidate { program, .. }: &Candidate) -> Vec<Guess> {
        let learned = [
            self.discoveries.propose(program),
            self.bounds.propose(program),
            self.literal_outputs.propose(program),
            self.hashed_choices.propose(program),
            self.packer.propose(program),
        ];
        let proposals =
            learned.into_iter().chain(rewrites::propose(program, self.verifier.coverage()));
        let mut guesses =
            self.memory.guesses(program, &mut proposals.take_while(|_| !self.verifier.is_late()));
        self.random.shuffle(&mut guesses);
        guesses.sort_by_cached_key(|guess| guess.worth().to_bits());
        guesses
    }

    /// Learns a guess's true gain, and gives its result unless that is known to fail.
    pub fn apply(&mut self, guess: &mut Guess, to: &Candidate) -> Option<Candidate> {
        let Some(result) =
            to.edited(&guess.edit).filter(|result| self.verdict(result) != Some(false))
        else {
            self.memory.broke(guess);
            return None;
        };
        self.memory.measured(guess, self.score(to) as isize - self.score(&result) as isize);
        guess.change = Some(Change::between(&to.program, &result.program));
        Some(self.credited(result, std::slice::from_ref(guess), to))
    }

    /// The result of several guesses, each of which has been applied alone.
    pub fn apply_all(&self, guesses: &[Guess], to: &Candidate) -> Option<Candidate> {
        let edit = guesses.iter().fold(Edit::default(), |edit, guess| edit.and(&guess.edit));
        Some(self.credited(to.edited(&edit)?, guesses, to))
    }

    /// Each guess gets what it saves alone, and tidying the rest.
    fn credited(&self, result: Candidate, guesses: &[Guess], to: &Candidate) -> Candidate {
        let steps = guesses.iter().map(|it| Step {
            rule: it.rule.name,
            saved: it.gain,
            change: it.change.clone(),
        });
        let alone: isize = guesses.iter().map(|it| it.gain).sum();
        let rest = self.score(to) as isize - self.score(&result) as isize - alone;
        let steps = steps.chain((rest != 0).then(|| Step::tidy(rest)));
        result.after(steps)
    }

    pub fn verdict(&self, candidate: &Candidate) -> Option<bool> {
        self.verdicts.get(&digest(candidate)).copied()
    }

    pub fn passed(&self, candidate: &Candidate) -> bool {
        self.verdict(candidate) == Some(true)
    }

    /// Asks the verifier about those that it has not seen, and says how many those were.
    pub fn screen(&mut self, mut candidates: Vec<&Candidate>) -> Result<usize> {
        let mut asked = HashSet::new();
        candidates.retain(|it| self.verdict(it).is_none() && asked.insert(digest(it)));
        if !candidates.is_empty() {
            let passed =
                self.verifier.screen(&Vec::from_iter(candidates.iter().map(|it| it.source())))?;
            self.verdicts.extend(candidates.iter().map(|it| digest(it)).zip(passed));
            let advice = self.verifier.advice().into_iter();
            self.advice =
                advice.map(|it| (digest(candidates[it.member]), it.replacements)).collect();
        }
        Ok(candidates.len())
    }

    /// Gives a candidate that failed another chance, if rustc's advice costs at most `allowance`.
    pub fn repair(&mut self, failed: &Candidate, allowance: isize) {
        let advice = self.advice.get(&digest(failed));
        let Some(result) = advice.and_then(|advice| repaired(failed, advice)) else { return };
        let saved = self.score(failed) as isize - self.score(&result) as isize;
        if -saved <= allowance && self.verdict(&result).is_none() {
            let step = Step::between(REPAIR, saved, &failed.program, &result.program);
            self.repaired.push(result.after([step]));
        }
    }

    /// The tests have grown, so nothing that passed them before is sure to now.
    pub fn refute(&mut self, candidate: &Candidate) {
        self.verdicts.retain(|_, passed| !*passed);
        self.verdicts.insert(digest(candidate), false);
        self.visited.clear();
    }

    /// Says whether this is the first visit.
    pub fn visit(&mut self, candidate: &Candidate) -> bool {
        self.visited.insert(digest(candidate))
    }

    pub fn is_visited(&self, candidate: &Candidate) -> bool {
        self.visited.contains(&digest(candidate))
    }
}
