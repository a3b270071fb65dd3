//! What the threads of a search share: the limits, the clock, the counters and the order to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// About the time between two polls.
const TICK: Duration = Duration::from_micros(200);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clock {
    Real,
    /// It ticks with the work done, so a search with one job repeats exactly.
    Counted,
}

/// How far a search may go.
#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    pub max_literal: u32,
    /// Whether an answer may look its value up in a table that is made for the rows.
    pub lookups: bool,
    /// The largest number whose bits may be such a table.
    pub max_mask: u128,
    /// Whether a byte string may hold control characters as they are.
    pub control_bytes: bool,
    /// In bytes.
    pub max_length: usize,
    /// How many expressions of the shortest length to return.
    pub max_answers: usize,
    pub budget: Duration,
    pub clock: Clock,
    /// Bytes for stored expressions. Past this the search goes on, more slowly.
    pub memory: usize,
    /// Threads. With one, the search stays on the caller's.
    pub jobs: usize,
    /// Values are stored for this many rows, and the others only check answers. That is faster,
    /// but of two expressions that differ only on the others, one is lost.
    pub stored_rows: usize,
    /// The time for each other shape of answer, as a fraction of that for plain expressions.
    pub side_share: f64,
}

impl Default for SearchLimits {
    fn default() -> Self {
        Self {
            max_literal: 99,
            max_length: 24,
            max_answers: 10,
            budget: Duration::from_secs(60),
            clock: Clock::Real,
            memory: 1 << 30,
            jobs: 1,
            lookups: true,
            max_mask: 99,
            control_bytes: false,
            stored_rows: usize::MAX,
            side_share: 0.02,
        }
    }
}

/// The caller's say in a running search.
#[derive(Clone, Copy)]
pub struct Hooks<'a> {
    /// Asked often, from any thread; `true` ends the search.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    /// Told about ten times a second, from any thread.
    pub progress: &'a (dyn Fn(&Statistics) + Sync),
    /// Given the answers of one length, returns those to keep. If none, the search goes on.
    pub confirm: &'a dyn Fn(Vec<String>) -> Vec<String>,
}

impl Default for Hooks<'_> {
    fn default() -> Self {
        Self { stop: &|| false, progress: &|_| (), confirm: &|answers| answers }
    }
}

/// How much has been searched.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// Expressions evaluated for the table, or covered by a look-up in it. One look-up rules out
    /// many at once.
    pub tried: u64,
    pub elapsed: Duration,
    /// The length being searched, and that of the shortest answer so far.
    pub length: usize,
    pub best: Option<usize>,
    /// Every expression of up to this many bytes has been considered.
    pub length_completed: usize,
    /// Whether the memory cap kept the table smaller than the search wanted it.
    pub memory_capped: bool,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchEnd {
    Found,
    MaxLength,
    Budget,
    Stopped,
}

pub struct Monitor<'a> {
    started: Instant,
    budget: Duration,
    clock: Clock,
    polls: AtomicU32,
    stop: &'a (dyn Fn() -> bool + Sync),
    progress: &'a (dyn Fn(&Statistics) + Sync),
    last_progress: Mutex<Duration>,
    end: OnceLock<SearchEnd>,
    tried: AtomicU64,
    length: AtomicUsize,
    /// Zero for none.
    best: AtomicUsize,
    length_completed: AtomicUsize,
    memory_capped: AtomicBool,
}

impl<'a> Monitor<'a> {
    pub fn new(limits: &SearchLimits, hooks: Hooks<'a>) -> Self {
        Self {
            started: Instant::now(),
            budget: limits.budget,
            clock: limits.clock,
            polls: AtomicU32::new(0),
            stop: hooks.stop,
            progress: hooks.progress,
            last_progress: Mutex::default(),
            end: OnceLock::new(),
            tried: AtomicU64::new(0),
            length: AtomicUsize::new(0),
            best: AtomicUsize::new(0),
            length_completed: AtomicUsize::new(0),
            memory_capped: AtomicBool::new(false),
        }
    }

    pub fn elapsed(&self) -> Duration {
        match self.clock {
            Clock::Real => self.started.elapsed(),
            Clock::Counted => TICK * self.polls.load(Relaxed),
        }
    }

    /// Reports progress if it is due, and says whether the search must end.
    pub fn poll(&self) -> Option<SearchEnd> {
        self.polls.fetch_add(1, Relaxed);
        let elapsed = self.elapsed();
        if let Ok(mut last) = self.last_progress.try_lock()
            && elapsed >= *last + PROGRESS_INTERVAL
        {
            *last = elapsed;
            (self.progress)(&self.statistics());
        }
        if (self.stop)() {
            self.end.get_or_init(|| SearchEnd::Stopped);
        } else if elapsed >= self.budget {
            self.end.get_or_init(|| SearchEnd::Budget);
        }
        self.end.get().copied()
    }

    pub fn show(&self, length: usize, best: Option<usize>) {
        self.length.store(length, Relaxed);
        self.best.store(best.unwrap_or(0), Relaxed);
    }

    pub fn count(&self, tried: u64) {
        self.tried.fetch_add(tried, Relaxed);
    }

    pub fn complete(&self, length: usize) {
        self.length_completed.store(length, Relaxed);
    }

    pub fn note_memory_cap(&self) {
        self.memory_capped.store(true, Relaxed);
    }

    pub fn statistics(&self) -> Statistics {
        Statistics {
            tried: self.tried.load(Relaxed),
            elapsed: self.elapsed(),
            length: self.length.load(Relaxed),
            best: Some(self.best.load(Relaxed)).filter(|&best| best > 0),
            length_completed: self.length_completed.load(Relaxed),
            memory_capped: self.memory_capped.load(Relaxed),
        }
    }
}
