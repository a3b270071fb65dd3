//! Steps that save nothing at once. Each is judged by the descent that follows it.

use super::descent::EditDescent;
use super::knowledge::Knowledge;
use super::memory::Guess;
use crate::candidate::Candidate;

/// The forks that are kept hold at most about this many steps.
const MOST_STEPS: usize = 20_000;
/// A step that is not structural may cost this much.
const LONGEST_LOCAL_STEP: isize = 6;
/// A step that opens no way waits until others are this much further off. Two such steps may.
const BLIND: f64 = 6.0;
/// How many steps are looked at for each that can be tried.
const LOOKS: usize = 4;

/// A candidate that passed, with the steps that have not been taken from it.
struct Fork {
    candidate: Candidate,
    /// The score of the dead end that it led to.
    score: usize,
    steps: Vec<Guess>,
    /// The key of each guess about it, to tell what a step makes possible.
    keys: Vec<u64>,
}

#[derive(Default)]
pub struct Detours {
    forks: Vec<Fork>,
}

impl Detours {
    /// Keeps the steps from a descent's dead end, and those that it passed by.
    pub fn add(&mut self, descent: &mut EditDescent) {
        let is_step = |guess: &&Guess| {
            guess.rule.is_structural
                || (-LONGEST_LOCAL_STEP..=0).contains(&guess.gain) && guess.chance > 0.01
        };
        let own =
            (descent.current.clone(), descent.queue.iter().filter(is_step).cloned().collect());
        let keys: Vec<_> = descent.queue.iter().map(|guess| guess.key).collect();
        for (candidate, steps) in descent.passed_by.drain(..).chain([own]) {
            self.forks.push(Fork { candidate, score: descent.score, steps, keys: keys.clone() });
        }
        self.forks.retain(|fork| !fork.steps.is_empty());
        self.forks.sort_by_key(|fork| fork.score);
        let mut room = MOST_STEPS;
        self.forks.retain(|fork| {
            let cost = fork.steps.len() + fork.candidate.text.len() / 4;
            room.checked_sub(cost).inspect(|left| room = *left).is_some()
        });
    }

    /// Drops the forks that fail the tests as they are now.
    pub fn screen(&mut self, most: usize, known: &mut Knowledge) -> anyhow::Result<()> {
        self.forks.truncate(most);
        known.screen(self.forks.iter().map(|fork| &fork.candidate).collect())?;
        self.forks.retain(|fork| known.passed(&fork.candidate));
        Ok(())
    }

    /// Takes out up to `room` of the most promising steps, each with its result.
    pub fn choose(
        &mut self,
        room: usize,
        best: usize,
        known: &mut Knowledge,
    ) -> Vec<(Guess, Candidate)> {
        let mut ranked = Vec::new();
        for (at, fork) in self.forks.iter().enumerate() {
            for (place, step) in fork.steps.iter().enumerate() {
                ranked.push((fork.distance(step, best, known) + known.random.f64(), at, place));
            }
        }
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut chosen, mut spent) = (Vec::<(Guess, Candidate)>::new(), Vec::new());
        for (_, at, place) in ranked.into_iter().take(room * LOOKS) {
            if chosen.len() == room || known.verifier.is_late() {
                break;
            }
            let fork = &mut self.forks[at];
            let mut step = fork.steps[place].clone();
            if chosen.iter().any(|(other, _)| other.key == step.key) {
                continue;
            }
            known.memory.update(&mut step);
            let result = known.apply(&mut step, &fork.candidate).filter(|it| !known.is_visited(it));
            // A step that turns out worse than it looked waits for its turn again.
            let old = &fork.steps[place];
            if result.is_some()
                && (step.gain < old.gain.min(0) - 8 || step.chance < old.chance / 2.0)
            {
                fork.steps[place] = step;
                continue;
            }
            let is_open =
                |it| step.rule.is_structural || step.is_blind || fork.opens_way(&step, it, known);
            if !result.as_ref().is_none_or(is_open) {
                step.is_blind = true;
                fork.steps[place] = step;
                continue;
            }
            spent.push((at, place));
            known.memory.took_detour(&step);
            chosen.extend(result.map(|result| (step, result)));
        }
        spent.sort_unstable();
        spent
            .into_iter()
            .rev()
            .for_each(|(at, place)| drop(self.forks[at].steps.swap_remove(place)));
        chosen
    }
}

impl Fork {
    /// How far a step seems from a new best. One unit is about what a repeat of it adds.
    fn distance(&self, step: &Guess, best: usize, known: &Knowledge) -> f64 {
        let behind = 25.0 * (self.score as f64 / best as f64).ln();
        let cost = step.gain.min(0).unsigned_abs() as f64;
        let cost = if step.rule.is_structural { cost / 16.0 } else { 1.5 + cost / 2.0 };
        let cost = cost + if step.is_blind { BLIND } else { 0.0 };
        behind + cost - step.chance.ln() + known.memory.familiarity(step)
    }

    /// Whether a small step makes a gain possible that would pay for it. A few that cost nothing
    /// are taken regardless, since it may take two.
    fn opens_way(&self, step: &Guess, result: &Candidate, known: &mut Knowledge) -> bool {
        if step.gain > 0 || step.gain == 0 && known.random.u8(..4) == 0 {
            return true;
        }
        let mut new = known.guesses(result);
        new.retain(|guess| {
            guess.gain + step.gain > 0 && guess.chance > 0.1 && !self.keys.contains(&guess.key)
        });
        new.iter_mut().rev().take(6).any(|guess| {
            let next = known.apply(guess, result);
            guess.gain + step.gain > 0 && next.is_some_and(|next| !known.is_visited(&next))
        })
    }
}
