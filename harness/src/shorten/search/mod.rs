//! Where the search stands, where it has been, and what it will try next.

mod round;

use std::collections::HashMap;

use anyhow::Result;

use super::candidate::Candidate;
use super::memory::{Guess, Memory};
use super::rewrites;
use super::values::Discoveries;
use super::verifier::{Event, Verifier};

/// Below this, the time is better spent on searching for expressions.
const MEAGRE_WORTH: f64 = 0.05;
/// The search ends after this many dead ends in a row that offer nothing new.
const PATIENCE: usize = 20;

pub struct Search<'a> {
    pub verifier: &'a mut dyn Verifier,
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

impl<'a> Search<'a> {
    /// Takes the safe steps. Gives `None` if even the mildest of them fails.
    pub fn start(
        source: &str,
        seed: u64,
        verifier: &'a mut dyn Verifier,
        tell: &'a mut dyn FnMut(Event),
    ) -> Result<Option<Self>> {
        for start in Candidate::starts(source) {
            if verifier.screen(&[&start.text])? != [true] {
                continue;
            }
            if start.text.len() < source.len() {
                tell(Event::Gain(&start.text));
            }
            let mut search = Self {
                verifier,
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
            if self.verifier.is_late() || self.idle_rounds > PATIENCE || self.records.is_empty() {
                return Ok(false);
            }
            let is_meagre = self.queue.last().is_none_or(|guess| guess.worth() < MEAGRE_WORTH);
            if is_meagre && self.discoveries.explore(&self.current, self.verifier)? {
                self.refill();
            }
            if !self.descend()? {
                self.wander()?;
            }
        }
        Ok(!self.verifier.is_late())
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

    /// Asks the verifier about those that it has not seen.
    fn screen<'c>(&mut self, candidates: impl Iterator<Item = &'c Candidate>) -> Result<Vec<bool>> {
        let texts: Vec<&str> = candidates.map(|candidate| candidate.text.as_str()).collect();
        let mut new = texts.clone();
        new.retain(|text| !self.verdicts.contains_key(*text));
        new.sort_unstable();
        new.dedup();
        if !new.is_empty() {
            let passed = self.verifier.screen(&new)?;
            self.verdicts.extend(new.into_iter().map(str::to_owned).zip(passed));
        }
        Ok(texts.iter().map(|text| self.verdicts[*text]).collect())
    }

    fn guesses(&self, Candidate { program, .. }: &Candidate) -> Vec<Guess> {
        let mut proposals = rewrites::propose(program);
        proposals.push(self.discoveries.propose(program));
        self.memory.guesses(program, proposals)
    }

    fn refill(&mut self) {
        self.queue = self.guesses(&self.current);
        self.random.shuffle(&mut self.queue);
        self.queue.sort_by(|a, b| a.worth().total_cmp(&b.worth()));
    }

    fn enqueue(&mut self, guess: Guess) {
        let place = self.queue.partition_point(|other| other.worth() <= guess.worth());
        self.queue.insert(place, guess);
    }
}
