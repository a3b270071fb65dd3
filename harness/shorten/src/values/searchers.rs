//! Threads that search for expressions, in the time that building and planning leave idle.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use golf_expr::{self as expr, Clock, Hooks, SearchLimits};

use super::tasks::Synthesis;

/// The time of each search for one query. Every query gets its first before any gets its second.
pub const BUDGETS: &[Duration] = &[millis(15), millis(60), millis(250), millis(1000), millis(3000)];
/// Each search has a table of its own in memory.
const MOST_THREADS: usize = 6;

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub struct Searchers {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    board: Mutex<Board>,
    changed: Condvar,
    is_stopped: AtomicBool,
}

#[derive(Default)]
struct Board {
    budgets: &'static [Duration],
    /// The queries to work on now.
    wanted: Vec<Arc<Synthesis>>,
    /// By the query's fingerprint, which outlives any one spelling of the computation.
    attempts: HashMap<u64, Attempts>,
    running: usize,
    /// Whether there is no other work, so that every thread may search and not only half.
    has_machine: bool,
}

/// The searches for one query.
#[derive(Default)]
struct Attempts {
    count: usize,
    is_running: bool,
    /// No better answer of up to this many bytes is left to find.
    settled: usize,
    answers: Vec<String>,
}

struct Attempt {
    task: Arc<Synthesis>,
    budget: Duration,
}

impl Searchers {
    pub fn start(jobs: usize, budgets: &'static [Duration]) -> Self {
        let board = Board { budgets, ..Board::default() }.into();
        let (shared, jobs) =
            (Arc::new(Shared { board, ..Shared::default() }), jobs.min(MOST_THREADS));
        let spawn = |_| {
            let shared = shared.clone();
            Builder::new().spawn(move || shared.work(jobs.div_ceil(2))).ok()
        };
        Self { threads: (0..jobs).map_while(spawn).collect(), shared }
    }

    /// Turns to these queries, once the searches under way have ended.
    pub fn want(&self, tasks: Vec<Arc<Synthesis>>) {
        self.shared.board().wanted = tasks;
        self.shared.changed.notify_all();
    }

    /// Without threads, searches on the caller's for about `time` of a clock that counts work.
    pub fn take_turn(&self, mut time: Duration) {
        let mut board = self.shared.board();
        while self.threads.is_empty()
            && !time.is_zero()
            && let Some(attempt) = board.next()
        {
            time = time.saturating_sub(attempt.budget);
            board = self.shared.attempt(board, attempt, Clock::Counted);
        }
    }

    /// Lets every thread search for at most `time`. Says whether there is more to do.
    pub fn wait(&self, time: Duration) -> bool {
        let is_busy = |board: &mut Board| {
            !self.threads.is_empty() && (board.running > 0 || board.next().is_some())
        };
        let mut board = self.shared.board();
        board.has_machine = true;
        self.shared.changed.notify_all();
        (board, _) = self.shared.changed.wait_timeout_while(board, time, is_busy).unwrap();
        board.has_machine = false;
        is_busy(&mut board)
    }

    pub fn answers(&self, task: &Synthesis) -> Vec<String> {
        let board = self.shared.board();
        let answers = board.attempts.get(&task.fingerprint).into_iter().flat_map(|it| &it.answers);
        answers.filter(|answer| answer.len() <= task.max_length).cloned().collect()
    }

    /// Ends all searching, for good.
    pub fn stop(&mut self) {
        self.shared.is_stopped.store(true, Relaxed);
        self.want(Vec::new());
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Searchers {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap()
    }

    /// Beside other work, no more than `share` threads search at once.
    fn work(&self, share: usize) {
        let mut board = self.board();
        while !self.is_stopped.load(Relaxed) {
            let has_room = board.has_machine || board.running < share;
            board = match has_room.then(|| board.next()).flatten() {
                Some(attempt) => self.attempt(board, attempt, Clock::Real),
                None => self.changed.wait(board).unwrap(),
            };
        }
    }

    /// Searches once, with the board free meanwhile.
    fn attempt<'a>(
        &'a self,
        mut board: MutexGuard<'a, Board>,
        Attempt { task, budget }: Attempt,
        clock: Clock,
    ) -> MutexGuard<'a, Board> {
        board.running += 1;
        board.attempts.entry(task.fingerprint).or_default().is_running = true;
        drop(board);

        let (limits, stop) =
            (SearchLimits { budget, clock, ..task.limits() }, &|| self.is_stopped.load(Relaxed));
        let findings = expr::search(&task.query, &limits, Hooks { stop, ..Hooks::default() }).ok();

        let mut board = self.board();
        board.running -= 1;
        let attempts = board.attempts.entry(task.fingerprint).or_default();
        match findings.as_ref().is_none_or(|it| it.statistics.elapsed < budget) {
            true => attempts.settled = task.max_length,
            false => attempts.count += 1,
        }
        attempts.is_running = false;
        attempts.answers.extend(findings.into_iter().flat_map(|it| it.expressions));
        self.changed.notify_all();
        board
    }
}

impl Board {
    /// The least searched query, with its next budget.
    fn next(&self) -> Option<Attempt> {
        let untried = Attempts::default();
        let open = self.wanted.iter().filter_map(|task| {
            let attempts = self.attempts.get(&task.fingerprint).unwrap_or(&untried);
            let budget = *self.budgets.get(attempts.count)? / task.rivals;
            let is_open = !attempts.is_running && attempts.settled < task.max_length;
            is_open.then(|| Attempt { task: task.clone(), budget })
        });
        open.min_by_key(|Attempt { task, budget }| {
            (*budget, task.query.variables.len(), task.fingerprint, !task.max_length)
        })
    }
}
