//! One round of trials: take what saves bytes, or wander when nothing does.

use anyhow::Result;

use super::Search;
use crate::shorten::candidate::Candidate;
use crate::shorten::edit::Edit;
use crate::shorten::memory::Guess;

/// Guesses that are expected to save less than this are not worth a trial.
const LEAST_WORTH: f64 = 0.003;
/// A step out of a dead end may cost this many bytes.
const LONGEST_DETOUR: isize = 8;

/// Edits that are judged together, and their result.
struct EditGroup {
    guesses: Vec<Guess>,
    result: Candidate,
}

impl Search<'_> {
    /// Tries the worthiest guesses and takes those that pass. Says whether there were any to try.
    pub(super) fn descend(&mut self) -> Result<bool> {
        let groups = self.worthiest_groups();
        if groups.is_empty() {
            return Ok(false);
        }
        let mut winners = self.try_all(groups)?;
        winners.retain(|winner| self.current.gain(&winner.result) > 0);
        winners.sort_by_key(|winner| winner.result.text.len());
        self.take(winners, Candidate::gain)?;
        Ok(true)
    }

    /// Compiling takes time in proportion to length, so a round holds a fixed amount of text.
    fn trials_a_round(&self) -> usize {
        (50_000 / (self.current.text.len() + 250)).clamp(16, 128)
    }

    /// Packs guesses into groups that each have about an even chance.
    fn worthiest_groups(&mut self) -> Vec<Vec<Guess>> {
        let mut groups: Vec<Vec<Guess>> = Vec::new();
        while groups.len() < self.trials_a_round() && !self.verifier.is_late() {
            let Some(mut guess) = self.queue.pop_if(|guess| guess.worth() >= LEAST_WORTH) else {
                break;
            };
            let hoped = guess.gain;
            if !self.measure(&mut guess) {
                continue;
            }
            if guess.gain < hoped {
                self.enqueue(guess);
                continue;
            }
            let has_room = |group: &&mut Vec<Guess>| {
                group.iter().map(|member| member.chance).product::<f64>() * guess.chance > 0.45
                    && group.iter().all(|member| !member.edit.overlaps(&guess.edit))
            };
            match groups.iter_mut().find(has_room) {
                Some(group) => group.push(guess),
                None => groups.push(vec![guess]),
            }
        }
        groups
    }

    /// Learns a guess's true gain, and says whether its result may still pass.
    fn measure(&mut self, guess: &mut Guess) -> bool {
        let result = self.current.edited(&guess.edit).filter(|result| {
            result.text != self.current.text && self.verdicts.get(&result.text) != Some(&false)
        });
        match &result {
            Some(result) => self.memory.measured(guess, self.current.gain(result)),
            None => self.memory.broke(guess),
        }
        result.is_some()
    }

    /// Takes some random steps that save nothing, to see what they open up.
    pub(super) fn wander(&mut self) -> Result<()> {
        if self.current.text.len() > self.home.text.len() {
            self.move_to(self.home.clone());
        }
        let mut guesses = self.guesses(&self.current);
        // A weighted shuffle, which favours the likely and the cheap.
        guesses.sort_by_cached_key(|guess| {
            let weight =
                guess.chance.sqrt() / f64::from(1 + guess.gain.min(0).unsigned_abs() as u32);
            (-self.random.f64().ln() / weight).to_bits()
        });
        let mut steps = Vec::new();
        for mut guess in guesses.into_iter().filter(|guess| guess.chance > 0.0) {
            if steps.len() == self.trials_a_round() / 2 || self.verifier.is_late() {
                break;
            }
            if guess.gain >= -LONGEST_DETOUR && self.measure(&mut guess) {
                steps.extend((guess.gain >= -LONGEST_DETOUR).then(|| vec![guess]));
            }
        }
        let judged = self.verdicts.len();
        let mut winners = self.try_all(steps)?;
        self.idle_rounds = if self.verdicts.len() == judged { self.idle_rounds + 1 } else { 0 };
        let mut detours = self.random.usize(0..3);
        winners.retain(|winner| match self.current.gain(&winner.result) {
            1.. => true,
            0 => self.random.bool(),
            _ => detours.checked_sub(1).inspect(|left| detours = *left).is_some(),
        });
        winners.sort_by_key(|winner| self.current.gain(&winner.result) <= 0);
        let is_lucky = winners.first().is_some_and(|w| self.current.gain(&w.result) > 0);
        self.take(winners, if is_lucky { Candidate::gain } else { |_, _| 0 })
    }

    /// Judges each group, learns from the verdicts, and returns the trials that passed.
    fn try_all(&mut self, groups: Vec<Vec<Guess>>) -> Result<Vec<EditGroup>> {
        let results: Vec<_> =
            groups.iter().map(|group| self.current.edited(&merged(group))).collect();
        let mut verdicts = self.screen(results.iter().flatten())?.into_iter();
        let mut winners = Vec::new();
        for (mut guesses, result) in groups.into_iter().zip(results) {
            if let Some(result) = result.filter(|_| verdicts.next() == Some(true)) {
                guesses.iter().for_each(|guess| self.memory.passed(guess));
                winners.push(EditGroup { guesses, result });
            } else if let [only] = &guesses[..] {
                self.memory.failed(only);
            } else {
                self.memory.failed_together(&mut guesses);
                guesses.into_iter().for_each(|guess| self.enqueue(guess));
            }
        }
        Ok(winners)
    }

    /// Moves on by as many of the winners as pass together, the first of them at least.
    fn take(
        &mut self,
        winners: Vec<EditGroup>,
        merit: fn(&Candidate, &Candidate) -> isize,
    ) -> Result<()> {
        let mut winners = winners.into_iter();
        let Some(EditGroup { mut guesses, result }) = winners.next() else { return Ok(()) };
        let (mut stages, mut overlapped) = (vec![(guesses.len(), result)], Vec::new());
        for guess in winners.flat_map(|winner| winner.guesses) {
            if guesses.iter().all(|taken| !taken.edit.overlaps(&guess.edit)) {
                guesses.push(guess);
                match self.current.edited(&merged(&guesses)) {
                    Some(result) => stages.push((guesses.len(), result)),
                    None => drop(guesses.pop()),
                }
            } else if guess.gain > 0 {
                overlapped.push(guess);
            }
        }
        // An edit inside code that another has moved can often be found again in its new place.
        let (count, all) = &stages[stages.len() - 1];
        let again = self.reapplied(all, &overlapped).map(|again| (count + 1, again));
        // All of them, half of them, a quarter, and so on down to the first.
        let counts = std::iter::successors(Some(stages.len()), |n| (*n > 1).then_some(n / 2));
        let stages: Vec<_> = counts.map(|count| &stages[count - 1]).chain(&again).collect();
        let passed = self.screen(stages.iter().map(|(_, result)| result))?;
        let passing = stages.into_iter().zip(passed).filter_map(|(stage, ok)| ok.then_some(stage));
        if let Some((edits, next)) =
            passing.max_by_key(|(n, next)| (merit(&self.current, next), *n))
        {
            let changed = self.current.gain(next).max(*edits as isize);
            self.memory.moved(changed as f64 / self.current.text.len() as f64);
            self.move_to(next.clone());
        }
        Ok(())
    }

    fn reapplied(&self, base: &Candidate, wanted: &[Guess]) -> Option<Candidate> {
        wanted.first()?;
        let mut edit = Edit::default();
        for guess in self.guesses(base) {
            if wanted.iter().any(|one| one.is_same(&guess)) && !edit.overlaps(&guess.edit) {
                edit = edit.and(&guess.edit);
            }
        }
        base.edited(&edit)
    }
}

fn merged(guesses: &[Guess]) -> Edit {
    guesses.iter().fold(Edit::default(), |edit, guess| edit.and(&guess.edit))
}
