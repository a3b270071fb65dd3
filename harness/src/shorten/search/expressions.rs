//! Which dead end the expression search looks at next, and when.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::knowledge::Knowledge;
use super::sketch::Sketch;
use crate::shorten::candidate::Candidate;

/// The share of the time that goes to expressions, while there is other work.
const SHARE: f64 = 0.3;
const MOST_WAITING: usize = 100;
/// Each look at a source counts as much against it, and against those like it, as this share of
/// its length: the next look goes deeper, and pays less often.
const WEAR: f64 = 0.12;

pub struct ExpressionQueue {
    waiting: Vec<DeadEnd>,
    seen: Vec<Sketch>,
    started: Instant,
    spent: Duration,
}

struct DeadEnd {
    candidate: Candidate,
    score: usize,
    sketch: Sketch,
}

impl ExpressionQueue {
    pub fn new() -> Self {
        let started = Instant::now();
        Self { waiting: Vec::new(), seen: Vec::new(), started, spent: Duration::ZERO }
    }

    pub fn add(&mut self, candidate: &Candidate, score: usize) {
        let sketch = Sketch::of(&candidate.program);
        self.waiting.push(DeadEnd { candidate: candidate.clone(), score, sketch });
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    pub fn is_due(&self) -> bool {
        self.spent < self.started.elapsed().mul_f64(SHARE)
    }

    /// Searches the most promising dead end, and gives it if anything was found.
    pub fn search(&mut self, known: &mut Knowledge) -> Result<Option<Candidate>> {
        self.waiting.sort_by_cached_key(|it| {
            let likeness = |seen: &Sketch| (1.0 - 1.7 * it.sketch.distance(seen)).max(0.0);
            let looks: f64 = self.seen.iter().map(likeness).sum();
            (it.score as f64 * (1.0 + WEAR * looks)).to_bits()
        });
        self.waiting.truncate(MOST_WAITING);
        let Some(DeadEnd { candidate, sketch, .. }) = self.waiting.first() else { return Ok(None) };
        let started = Instant::now();
        let is_fruitful = known.discoveries.explore(candidate, known.verifier)?;
        self.spent += started.elapsed();
        self.seen.push(*sketch);
        Ok(is_fruitful.then(|| candidate.clone()))
    }
}
