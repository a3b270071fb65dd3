//! Every solution along a stream of generated inputs, on all jobs.
//!
//! A worker takes a chunk, gets its expected outputs once, and tries each solution on it.
//! When the chunks run out, it helps the other workers with theirs.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Trial;
use super::entry::Entry;
use super::feed::{CHUNK_BYTES, Chunk, Feed};
use super::ledger::{Ledger, Record};
use crate::cache::Key;
use crate::pool;

/// Long enough to dwarf the start of a process, short enough for budgets and Ctrl-C.
const CHUNK_TIME: Duration = Duration::from_millis(150);
const MOST_GROWTH: f64 = 16.0;
const SAVE_EVERY: Duration = Duration::from_millis(500);

/// One solution's place in a sweep.
pub struct Lane<'a> {
    pub entry: &'a Entry<'a>,
    pub key: Key,
    pub ledger: Ledger,
}

impl Lane<'_> {
    fn is_open(&self, end: u64) -> bool {
        self.ledger.wants_more() && self.ledger.record.passed < end
    }
}

struct Sweep<'s, 'a> {
    feed: &'s mut Feed<'a>,
    lanes: Vec<&'s mut Lane<'a>>,
    /// The chunks that have their expected outputs and are being worked on.
    rounds: Vec<Arc<Round<'a>>>,
    end: u64,
    chunk_size: u64,
    saved_at: Instant,
    is_broken: bool,
}

/// A chunk, and who is still to be tried on it.
struct Round<'a> {
    chunk: Chunk,
    turns: Mutex<Vec<Turn<'a>>>,
    /// The time that the expected outputs took.
    preparation: Duration,
}

struct Turn<'a> {
    lane: usize,
    entry: &'a Entry<'a>,
    /// A resumed solution may have passed the chunk's first inputs already.
    first: usize,
}

impl Trial<'_> {
    /// Takes the lanes up to `end`, or until each has failed or spent its budget.
    pub(super) fn sweep<'a>(
        &self,
        feed: &mut Feed<'a>,
        lanes: &mut [Lane<'a>],
        end: u64,
    ) -> Result<()> {
        let lanes: Vec<_> = lanes.iter_mut().filter(|lane| lane.is_open(end)).collect();
        if lanes.is_empty() {
            return Ok(());
        }
        let sweep = Mutex::new(Sweep {
            feed,
            lanes,
            rounds: Vec::new(),
            end,
            chunk_size: 1,
            saved_at: Instant::now(),
            is_broken: false,
        });
        let results = pool::run(self.checker.jobs, || {
            self.work(&sweep).inspect_err(|_| sweep.lock().unwrap().is_broken = true)
        });
        sweep.into_inner().unwrap().save(self);
        results.into_iter().collect()
    }

    fn work(&self, sweep: &Mutex<Sweep>) -> Result<()> {
        loop {
            let claim = sweep.lock().unwrap().claim(self)?;
            let Some(mut round) = claim else { break };
            if round.chunk.expected.is_empty() {
                let started = Instant::now();
                self.expect(&mut round.chunk)?;
                let key = sweep.lock().unwrap().feed.bank_key(&round.chunk);
                key.into_iter().for_each(|key| self.bank(key, &round.chunk));
                round.preparation = started.elapsed();
            }
            let round = Arc::new(round);
            sweep.lock().unwrap().rounds.push(Arc::clone(&round));
            let slowest = self.take_turns(&round, sweep)?;
            let mut sweep = sweep.lock().unwrap();
            sweep.rounds.retain(|other| !Arc::ptr_eq(other, &round));
            sweep.chunk_size = next_size(&round.chunk, slowest);
            if sweep.saved_at.elapsed() > SAVE_EVERY {
                sweep.save(self);
            }
        }
        // One input may be most of a small domain's work.
        let unfinished = sweep.lock().unwrap().rounds.clone();
        unfinished.iter().try_for_each(|round| self.take_turns(round, sweep).map(drop))
    }

    /// Takes a round's turns until none is left, and gives the time of its slowest step.
    fn take_turns(&self, round: &Round, sweep: &Mutex<Sweep>) -> Result<Duration> {
        let Round { chunk, turns, preparation } = round;
        let next_turn = || turns.lock().unwrap().pop();
        let mut slowest = *preparation;
        while let Some(Turn { lane, entry, first }) = next_turn() {
            let started = Instant::now();
            // The reference has just shown that it takes these inputs.
            let miss = if entry.is_reference { None } else { self.attempt(entry, chunk, first)? };
            slowest = slowest.max(started.elapsed());
            let end = miss.as_ref().map_or(chunk.end(), |miss| chunk.start + miss.index as u64);
            let cost = (*preparation + started.elapsed()) / self.checker.jobs as u32;
            let ledger = &mut sweep.lock().unwrap().lanes[lane].ledger;
            ledger.enter(chunk.start + first as u64, end, miss.map(|miss| miss.failure), cost);
        }
        Ok(slowest)
    }
}

impl<'a> Sweep<'_, 'a> {
    fn claim(&mut self, trial: &Trial) -> Result<Option<Round<'a>>> {
        let is_open = |lane: &Lane| lane.is_open(self.end);
        let behind = self
            .lanes
            .iter()
            .filter(|lane| is_open(lane))
            .map(|lane| lane.ledger.record.passed)
            .min();
        let Some(behind) = behind.filter(|_| !self.is_broken) else { return Ok(None) };
        self.feed.skip_to(behind.max(self.feed.position));
        let left = self.end - self.feed.position;
        if left == 0 {
            return Ok(None);
        }
        trial.progress("generated inputs", behind, (self.end < u64::MAX).then_some(self.end));
        // Near the end the chunks shrink, so that the workers finish together.
        let fair_share = (left / (2 * trial.checker.jobs as u64)).max(self.chunk_size / 8);
        let chunk = self.feed.take(self.chunk_size.min(fair_share).clamp(1, left))?;
        let turns = (self.lanes.iter().enumerate())
            .filter(|(_, lane)| is_open(lane) && lane.ledger.record.passed < chunk.end())
            .map(|(lane, Lane { entry, ledger, .. })| Turn {
                lane,
                entry,
                first: ledger.record.passed.saturating_sub(chunk.start) as usize,
            })
            .collect();
        Ok(Some(Round { chunk, turns: Mutex::new(turns), preparation: Duration::ZERO }))
    }

    fn save(&mut self, trial: &Trial) {
        for Lane { entry, key, ledger } in self.lanes.iter_mut() {
            let entry = trial.reference.as_ref().filter(|_| entry.is_reference).unwrap_or(entry);
            ledger.record.note(entry);
            trial.remember(*key, &ledger.record);
        }
        self.saved_at = Instant::now();
    }
}

impl Record {
    fn note(&mut self, entry: &Entry) {
        let batching = entry.batching.lock().unwrap();
        let fresh = (batching.reason.iter())
            .map(|why| format!("some inputs ran in fresh processes, as it {why}"));
        let overruled = (batching.disagreement.iter()).map(|input| {
            format!("the batch and a fresh process disagreed on `{input}`; fresh processes decided")
        });
        self.notes.extend(fresh.chain(overruled));
        self.notes.sort();
        self.notes.dedup();
    }
}

/// Aims for [`CHUNK_TIME`] and [`CHUNK_BYTES`], judging by the last chunk.
fn next_size(last: &Chunk, slowest: Duration) -> u64 {
    let by_time = CHUNK_TIME.div_duration_f64(slowest);
    let by_size = CHUNK_BYTES as f64 / (last.inputs.size() + last.expected.size()) as f64;
    (last.inputs.len() as f64 * by_time.min(by_size).min(MOST_GROWTH)).round().max(1.0) as u64
}
