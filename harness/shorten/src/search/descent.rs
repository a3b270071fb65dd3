//! One way downhill: a candidate, and the edits that may shorten it.

use super::knowledge::Knowledge;
use super::memory::Guess;
use crate::candidate::Candidate;

/// Likely edits share a trial for as long as it keeps this chance.
const GROUP_CHANCE: f64 = 0.5;

pub struct EditDescent {
    pub current: Candidate,
    pub score: usize,
    /// The untried guesses about `current`, the worthiest last.
    pub queue: Vec<Guess>,
    /// Where to go if `current`, which joins edits that passed apart, turns out to fail.
    fallback: Option<Candidate>,
    /// The trials of this round.
    groups: Vec<EditGroup>,
    /// Earlier candidates, each with the structural steps that it offered and the next did not.
    pub passed_by: Vec<(Candidate, Vec<Guess>)>,
    /// Whether its likely guesses have run out at `current`.
    pub is_settled: bool,
}

/// Edits that are judged together, and their result.
struct EditGroup {
    guesses: Vec<Guess>,
    result: Option<Candidate>,
}

impl EditDescent {
    pub fn new(current: Candidate, known: &mut Knowledge) -> Self {
        known.visit(&current);
        Self {
            score: known.score(&current),
            queue: known.guesses(&current),
            current,
            fallback: None,
            groups: Vec::new(),
            passed_by: Vec::new(),
            is_settled: false,
        }
    }

    pub fn is_verified(&self) -> bool {
        self.fallback.is_none()
    }

    pub fn has_guess_worth(&self, least: f64) -> bool {
        self.queue.last().is_some_and(|guess| guess.worth() >= least)
    }

    /// Packs the worthiest guesses into at most `room` trials, and says how many there are.
    pub fn plan(&mut self, room: usize, least_worth: f64, known: &mut Knowledge) -> usize {
        while self.groups.len() < room && !known.verifier.is_late() {
            let Some(mut guess) = self.queue.pop_if(|guess| guess.worth() >= least_worth) else {
                break;
            };
            let hoped = guess.worth();
            known.memory.update(&mut guess);
            if guess.worth() < hoped {
                self.enqueue(guess);
                continue;
            }
            let result = known.apply(&mut guess, &self.current);
            let Some(result) = result.filter(|result| !known.is_visited(result)) else { continue };
            if guess.gain <= 0 || guess.worth() < least_worth {
                self.enqueue(guess);
                continue;
            }
            let has_room = |group: &&mut EditGroup| {
                group.guesses.iter().map(|it| it.chance).product::<f64>() * guess.chance
                    > GROUP_CHANCE
                    && group.guesses.iter().all(|member| !member.edit.overlaps(&guess.edit))
            };
            match self.groups.iter_mut().find(has_room) {
                Some(group) => group.guesses.push(guess),
                None => self.groups.push(EditGroup { guesses: vec![guess], result: Some(result) }),
            }
        }
        for group in self.groups.iter_mut().filter(|group| group.guesses.len() > 1) {
            group.result = known.apply_all(&group.guesses, &self.current);
        }
        self.groups.len()
    }

    /// What must be screened before [`Self::advance`].
    pub fn trials(&self) -> impl Iterator<Item = &Candidate> {
        let results = self.groups.iter().filter_map(|group| group.result.as_ref());
        results.chain(self.fallback.as_ref().map(|_| &self.current))
    }

    /// Learns from the verdicts, and moves on by all the edits that passed.
    pub fn advance(&mut self, known: &mut Knowledge) {
        let groups = std::mem::take(&mut self.groups);
        if let Some(fallback) = self.fallback.take().filter(|_| !known.passed(&self.current)) {
            return self.move_to(fallback, known);
        }
        let mut winners = Vec::new();
        for EditGroup { mut guesses, mut result } in groups {
            if let Some(result) = result.take_if(|result| known.passed(result)) {
                guesses.iter().for_each(|guess| known.memory.passed(guess));
                winners.push((known.score(&result), guesses, result));
            } else if let [only] = &guesses[..] {
                known.memory.failed(only);
                result.inspect(|failed| known.repair(failed, only.allowance()));
            } else {
                known.memory.failed_together(&mut guesses);
                guesses.into_iter().for_each(|guess| self.enqueue(guess));
            }
        }
        winners.retain(|(score, _, result)| *score < self.score && !known.is_visited(result));
        winners.sort_by_key(|(score, ..)| *score);
        let mut winners = winners.into_iter();
        let Some((score, mut taken, best)) = winners.next() else { return };
        let alone = taken.len();
        for guess in winners.flat_map(|(_, guesses, _)| guesses) {
            match taken.iter().any(|other| other.edit.overlaps(&guess.edit)) {
                true => self.queue.push(guess),
                false => taken.push(guess),
            }
        }
        let all = (taken.len() > alone).then(|| known.apply_all(&taken, &self.current)).flatten();
        match all.filter(|all| known.score(all) < score && known.verdict(all) != Some(false)) {
            Some(all) if !known.is_visited(&all) => {
                self.move_to(all, known);
                self.fallback = Some(best);
            }
            _ => self.move_to(best, known),
        }
    }

    /// The shortest candidate on this way that is known to pass.
    pub fn verified(&self) -> &Candidate {
        self.fallback.as_ref().unwrap_or(&self.current)
    }

    fn move_to(&mut self, next: Candidate, known: &mut Knowledge) {
        let old = std::mem::replace(self, Self::new(next, known));
        self.passed_by = old.passed_by;
        let offers =
            |queue: &[Guess], rewrite| queue.iter().filter(|it| it.rewrite == rewrite).count();
        let is_lost = |guess: &&Guess| {
            guess.rule.is_structural
                && offers(&self.queue, guess.rewrite) < offers(&old.queue, guess.rewrite)
                && self.queue.iter().all(|other| other.key != guess.key)
        };
        let lost: Vec<_> = old.queue.iter().filter(is_lost).cloned().collect();
        if !lost.is_empty() && known.passed(&old.current) {
            self.passed_by.push((old.current, lost));
        }
    }

    fn enqueue(&mut self, guess: Guess) {
        let worth = guess.worth();
        let place = self.queue.partition_point(|other| other.worth() <= worth);
        self.queue.insert(place, guess);
    }
}
