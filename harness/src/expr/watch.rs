//! What the threads of a search share: the clock, the counters and the order to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::{End, Hooks, Statistics};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub struct Watch<'a> {
    started: Instant,
    budget: Duration,
    stop: &'a (dyn Fn() -> bool + Sync),
    progress: &'a (dyn Fn(&Statistics) + Sync),
    last_progress: Mutex<Duration>,
    end: OnceLock<End>,
    tried: AtomicU64,
    length: AtomicUsize,
    found: AtomicUsize,
    length_completed: AtomicUsize,
    memory_capped: AtomicBool,
}

impl<'a> Watch<'a> {
    pub fn new(budget: Duration, hooks: Hooks<'a>) -> Self {
        Self {
            started: Instant::now(),
            budget,
            stop: hooks.stop,
            progress: hooks.progress,
            last_progress: Mutex::default(),
            end: OnceLock::new(),
            tried: AtomicU64::new(0),
            length: AtomicUsize::new(0),
            found: AtomicUsize::new(0),
            length_completed: AtomicUsize::new(0),
            memory_capped: AtomicBool::new(false),
        }
    }

    /// Reports progress if it is due, and says whether the search must end.
    pub fn poll(&self) -> Option<End> {
        let elapsed = self.started.elapsed();
        if let Ok(mut last) = self.last_progress.try_lock()
            && elapsed >= *last + PROGRESS_INTERVAL
        {
            *last = elapsed;
            (self.progress)(&self.statistics());
        }
        if (self.stop)() {
            self.end.get_or_init(|| End::Stopped);
        } else if elapsed >= self.budget {
            self.end.get_or_init(|| End::Budget);
        }
        self.end.get().copied()
    }

    pub fn begin(&self, length: usize) {
        self.length.store(length, Relaxed);
        self.found.store(0, Relaxed);
    }

    /// Answers of the current length, on all threads.
    pub fn found(&self) -> usize {
        self.found.load(Relaxed)
    }

    pub fn note_answer(&self) {
        self.found.fetch_add(1, Relaxed);
    }

    pub fn count(&self, tried: u64) {
        self.tried.fetch_add(tried, Relaxed);
    }

    /// Records a length as fully searched, provided that the shorter ones were.
    pub fn complete(&self, length: usize) {
        let _ = self.length_completed.compare_exchange(length - 1, length, Relaxed, Relaxed);
    }

    pub fn note_memory_cap(&self) {
        self.memory_capped.store(true, Relaxed);
    }

    pub fn statistics(&self) -> Statistics {
        Statistics {
            tried: self.tried.load(Relaxed),
            elapsed: self.started.elapsed(),
            length: self.length.load(Relaxed),
            found: self.found(),
            length_completed: self.length_completed.load(Relaxed),
            memory_capped: self.memory_capped.load(Relaxed),
        }
    }
}

/// Runs `work` on `jobs` threads, the caller's among them, or on as many as the system grants.
pub fn on_threads<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..jobs).map_while(spawn).collect();
        let own = work();
        let joined = others
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.chain([own]).collect()
    })
}
