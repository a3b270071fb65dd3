//! Rounds of trials: take what saves bytes, and wander when nothing does.

use std::collections::HashMap;

use anyhow::Result;

use super::candidate::Candidate;
use super::edit::Edit;
use super::memory::{Guess, Memory};
use super::values::Discoveries;
use super::{Event, Judge, rewrites};

/// Guesses that are expected to save less than this are not worth a trial.
const LEAST_WORTH: f64 = 0.003;
/// Below this, the time is better spent on searching for expressions.
const MEAGRE_WORTH: f64 = 0.05;
/// A step out of a dead end may cost this many bytes.
const LONGEST_DETOUR: isize = 8;
/// The search ends after this many dead ends in a row that offer nothing new.
const PATIENCE: usize = 20;

pub struct Search<'a> {
    pub judge: &'a mut dyn Judge,
    tell: &'a mut dyn FnMut(Event),
    random: fastrand::Rng,
    memory: Memory,
    discoveries: Discoveries,
    verdicts: HashMap<String, bool>,
    /// Each best so far, the shortest last.
    records: Vec<Candidate>,
    /// The latest candidate that is as short as the best.
    home: Candidate,
    current: Candidate,
    /// The untried guesses about `current`, the worthiest last.
    queue: Vec<Guess>,
    idle_rounds: usize,
}

/// Edits that are judged together, and their result.
struct Trial {
    guesses: Vec<Guess>,
    result: Candidate,
}

impl<'a> Search<'a> {
    /// Takes the safe steps. Gives `None` if even the mildest of them fails.
    pub fn start(
        source: &str,
        seed: u64,
        judge: &'a mut dyn Judge,
        tell: &'a mut dyn FnMut(Event),
    ) -> Result<Option<Self>> {
        for start in Candidate::starts(source) {
            if judge.screen(&[&start.text])? != [true] {
                continue;
            }
            if start.text.len() < source.len() {
                tell(Event::Gain(&start.text));
            }
            let mut search = Self {
                judge,
                tell,
                random: fastrand::Rng::with_seed(seed),
                memory: Memory::default(),
                discoveries: Discoveries::default(),
                verdicts: HashMap::new(),
                records: vec![start.clone()],
                home: start.clone(),
                current: start,
                queue: Vec::new(),
                idle_rounds: 0,
            };
            search.refill();
            return Ok(Some(search));
        }
        Ok(None)
    }

    pub fn best(&self) -> Option<&str> {
        self.records.last().map(|best| best.text.as_str())
    }

    /// Searches for some rounds, and says whether there is reason to go on.
    pub fn run(&mut self, rounds: usize) -> Result<bool> {
        for _ in 0..rounds {
            if self.judge.is_late() || self.idle_rounds > PATIENCE || self.records.is_empty() {
                return Ok(false);
            }
            let is_meagre = self.queue.last().is_none_or(|guess| guess.worth() < MEAGRE_WORTH);
            if is_meagre && self.discoveries.explore(&self.current, self.judge)? {
                self.refill();
            }
            if !self.descend()? {
                self.wander()?;
            }
        }
        Ok(!self.judge.is_late())
    }

    /// Gives up the best source, and goes back to the latest that passes the tests as they are now.
    pub fn retreat(&mut self, original: &str) -> Result<()> {
        self.verdicts.retain(|_, passed| !*passed);
        self.verdicts.extend(self.records.pop().map(|refuted| (refuted.text, false)));
        let mut sound = Vec::new();
        while sound.is_empty() && !self.records.is_empty() {
            let latest = self.records.split_off(self.records.len().saturating_sub(8));
            let passed = self.screen(latest.iter())?;
            sound.extend(latest.into_iter().zip(passed).filter_map(|(r, ok)| ok.then_some(r)));
        }
        self.records.extend(sound);
        if let Some(best) = self.records.last().cloned() {
            self.move_to(best);
        }
        let best = self.records.last().map_or(original, |best| &best.text);
        (self.tell)(Event::Setback(best));
        self.idle_rounds = 0;
        Ok(())
    }

    /// Tries the worthiest guesses and takes those that pass. Says whether there were any to try.
    fn descend(&mut self) -> Result<bool> {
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
        (24_000 / (self.current.text.len() + 100)).clamp(8, 96)
    }

    /// Packs guesses into groups that each have about an even chance.
    fn worthiest_groups(&mut self) -> Vec<Vec<Guess>> {
        let mut groups: Vec<Vec<Guess>> = Vec::new();
        while groups.len() < self.trials_a_round() && !self.judge.is_late() {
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
    fn wander(&mut self) -> Result<()> {
        if self.current.text.len() > self.home.text.len() {
            self.move_to(self.home.clone());
        }
        let mut guesses = self.guesses();
        // A weighted shuffle, which favours the likely and the cheap.
        guesses.sort_by_cached_key(|guess| {
            let weight =
                guess.chance.sqrt() / f64::from(1 + guess.gain.min(0).unsigned_abs() as u32);
            (-self.random.f64().ln() / weight).to_bits()
        });
        let mut steps = Vec::new();
        for mut guess in guesses.into_iter().filter(|guess| guess.chance > 0.0) {
            if steps.len() == self.trials_a_round() / 2 || self.judge.is_late() {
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
    fn try_all(&mut self, groups: Vec<Vec<Guess>>) -> Result<Vec<Trial>> {
        let results: Vec<_> =
            groups.iter().map(|group| self.current.edited(&merged(group))).collect();
        let mut verdicts = self.screen(results.iter().flatten())?.into_iter();
        let mut winners = Vec::new();
        for (mut guesses, result) in groups.into_iter().zip(results) {
            if let Some(result) = result.filter(|_| verdicts.next() == Some(true)) {
                guesses.iter().for_each(|guess| self.memory.passed(guess));
                winners.push(Trial { guesses, result });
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
        winners: Vec<Trial>,
        merit: fn(&Candidate, &Candidate) -> isize,
    ) -> Result<()> {
        let mut winners = winners.into_iter();
        let Some(Trial { mut guesses, result }) = winners.next() else { return Ok(()) };
        let mut stages = vec![(guesses.len(), result)];
        for guess in winners.flat_map(|winner| winner.guesses) {
            if guesses.iter().all(|taken| !taken.edit.overlaps(&guess.edit)) {
                guesses.push(guess);
                match self.current.edited(&merged(&guesses)) {
                    Some(result) => stages.push((guesses.len(), result)),
                    None => drop(guesses.pop()),
                }
            }
        }
        // All of them, half of them, a quarter, and so on down to the first.
        let counts = std::iter::successors(Some(stages.len()), |n| (*n > 1).then_some(n / 2));
        let stages: Vec<_> = counts.map(|count| &stages[count - 1]).collect();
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

    fn move_to(&mut self, next: Candidate) {
        let best = self.best().map_or(usize::MAX, str::len);
        if next.text.len() < best {
            (self.tell)(Event::Gain(&next.text));
            self.records.push(next.clone());
        }
        if next.text.len() <= best {
            self.home = next.clone();
        }
        self.current = next;
        self.refill();
    }

    /// Asks the judge about those that it has not seen.
    fn screen<'c>(&mut self, candidates: impl Iterator<Item = &'c Candidate>) -> Result<Vec<bool>> {
        let texts: Vec<&str> = candidates.map(|candidate| candidate.text.as_str()).collect();
        let mut new = texts.clone();
        new.retain(|text| !self.verdicts.contains_key(*text));
        new.sort_unstable();
        new.dedup();
        if !new.is_empty() {
            let passed = self.judge.screen(&new)?;
            self.verdicts.extend(new.into_iter().map(str::to_owned).zip(passed));
        }
        Ok(texts.iter().map(|text| self.verdicts[*text]).collect())
    }

    fn guesses(&self) -> Vec<Guess> {
        let mut proposals = rewrites::propose(&self.current.program);
        proposals.push(self.discoveries.propose(&self.current.program));
        self.memory.guesses(&self.current.program, proposals)
    }

    fn refill(&mut self) {
        self.queue = self.guesses();
        self.random.shuffle(&mut self.queue);
        self.queue.sort_by(|a, b| a.worth().total_cmp(&b.worth()));
    }

    fn enqueue(&mut self, guess: Guess) {
        let place = self.queue.partition_point(|other| other.worth() <= guess.worth());
        self.queue.insert(place, guess);
    }
}

fn merged(guesses: &[Guess]) -> Edit {
    guesses.iter().fold(Edit::default(), |edit, guess| edit.and(&guess.edit))
}
