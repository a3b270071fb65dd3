//! Which dead end the expression search looks at next.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;

use super::knowledge::Knowledge;
use super::sketch::Sketch;
use crate::candidate::Candidate;
use crate::values::Computation;

/// How many earlier looks may still have a search under way.
const LINGERING: usize = 4;
/// With nothing else to do, a look lasts this many pauses, between which Ctrl-C is noticed.
const PAUSES: usize = 12;
const PAUSE: Duration = Duration::from_millis(50);
/// What a look gets where the searches have no threads.
const TURN: Duration = Duration::from_millis(200);
const MOST_WAITING: usize = 100;
/// Each look at a source counts as much against it, and against those like it, as this share of
/// its length: the next look goes deeper, and pays less often.
const WEAR: f64 = 0.12;

#[derive(Default)]
pub struct ExpressionQueue {
    waiting: Vec<DeadEnd>,
    seen: Vec<Sketch>,
    /// The latest first.
    looks: VecDeque<Look>,
}

struct Look {
    candidate: Candidate,
    computations: Vec<Computation>,
}

struct DeadEnd {
    candidate: Candidate,
    score: usize,
    sketch: Sketch,
}

impl ExpressionQueue {
    pub fn add(&mut self, candidate: &Candidate, score: usize) {
        let sketch = Sketch::of(&candidate.program);
        self.waiting.push(DeadEnd { candidate: candidate.clone(), score, sketch });
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.looks.clear();
    }

    /// Gives the searches the whole machine for a while.
    pub fn wait(&self, known: &Knowledge) {
        for _ in 0..PAUSES {
            if known.verifier.is_late() || !known.discoveries.searchers.wait(PAUSE) {
                break;
            }
        }
    }

    /// The dead ends for which something has been found since the last call.
    pub fn harvest(&self, known: &mut Knowledge) -> Vec<Candidate> {
        let fruitful = self.looks.iter().filter(|it| known.discoveries.collect(&it.computations));
        fruitful.map(|look| look.candidate.clone()).collect()
    }

    /// Turns the searches to the most promising dead end.
    pub fn look(&mut self, known: &mut Knowledge) -> Result<()> {
        self.waiting.sort_by_cached_key(|it| {
            let likeness = |seen: &Sketch| (1.0 - 1.7 * it.sketch.distance(seen)).max(0.0);
            let looks: f64 = self.seen.iter().map(likeness).sum();
            (it.score as f64 * (1.0 + WEAR * looks)).to_bits()
        });
        self.waiting.truncate(MOST_WAITING);
        let Some(DeadEnd { candidate, sketch, .. }) = self.waiting.first() else { return Ok(()) };
        let computations = known.discoveries.explore(candidate, known.verifier)?;
        known.discoveries.searchers.take_turn(TURN);
        self.looks.push_front(Look { candidate: candidate.clone(), computations });
        self.looks.truncate(LINGERING);
        self.seen.push(*sketch);
        Ok(())
    }
}
