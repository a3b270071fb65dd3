//! Charges a child for computing and for sleeping, but not for waiting its turn on a busy machine.

use std::fs;
use std::time::{Duration, Instant};

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use super::job::Limits;
use super::outcome::End;

const TICK: Duration = Duration::from_millis(25);
const SHORTEST_TICK: Duration = Duration::from_millis(4);

/// Where there is no `/proc`, the wall clock gets this multiple of the limit.
const BLIND_ALLOWANCE: u32 = 3;
/// However busy the machine, the wall clock ends a run at this multiple of the limit.
const LAST_RESORT: u32 = 60;
/// Threads cost the kernel memory that no limit counts.
const MOST_THREADS: u64 = 2048;

/// How often a child is looked at. A short limit would otherwise be passed several times over.
pub fn tick(limits: &Limits) -> Duration {
    (limits.time / 8).clamp(SHORTEST_TICK, TICK)
}

pub struct Stopwatch {
    /// The most that was charged between restarts.
    pub longest: Duration,
    pid: Pid,
    last_tick: Instant,
    wall: Duration,
    asleep: Duration,
    /// Processor time at the first tick after a restart.
    cpu_at_start: Option<Duration>,
}

/// What the kernel says of a process or thread.
struct Stat {
    wants_to_run: bool,
    cpu: Duration,
    resident: u64,
    threads: u64,
}

impl Stopwatch {
    pub fn start(pid: Pid) -> Self {
        let zero = Duration::ZERO;
        Self {
            longest: zero,
            pid,
            last_tick: Instant::now(),
            wall: zero,
            asleep: zero,
            cpu_at_start: Some(zero),
        }
    }

    pub fn restart(&mut self) {
        (self.wall, self.asleep, self.cpu_at_start) = (Duration::ZERO, Duration::ZERO, None);
    }

    pub fn is_due(&self, limits: &Limits) -> bool {
        self.last_tick.elapsed() >= tick(limits)
    }

    /// The limit that the child has passed, if any. While `held_up` by a pipe it may sleep for free.
    pub fn tick(&mut self, limits: &Limits, held_up: bool) -> Option<End> {
        // A long gap means that the harness was suspended or starved, which is not the child's doing.
        let step = self.last_tick.elapsed().min(2 * tick(limits));
        self.last_tick = Instant::now();
        self.wall += step;
        let Some(process) = Stat::read(format!("/proc/{}/stat", self.pid).as_ref()) else {
            return (self.wall > limits.time * BLIND_ALLOWANCE).then_some(End::Timeout);
        };
        if !held_up && !process.wants_to_run && !self.any_thread_wants_to_run() {
            self.asleep += step;
        }
        let computing = process.cpu.saturating_sub(*self.cpu_at_start.get_or_insert(process.cpu));
        self.longest = self.longest.max(computing + self.asleep);
        if computing + self.asleep > limits.time || self.wall > limits.time * LAST_RESORT {
            return Some(End::Timeout);
        }
        (process.resident > limits.memory || process.threads > MOST_THREADS)
            .then_some(End::MemoryLimit)
    }

    fn any_thread_wants_to_run(&self) -> bool {
        let threads =
            fs::read_dir(format!("/proc/{}/task", self.pid)).into_iter().flatten().flatten();
        threads.filter_map(|thread| Stat::read(&thread.path().join("stat"))).any(|s| s.wants_to_run)
    }
}

impl Stat {
    /// The fields are those of proc_pid_stat(5), counted from the state.
    fn read(path: &std::path::Path) -> Option<Self> {
        let text = fs::read_to_string(path).ok()?;
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        Some(Self {
            wants_to_run: matches!(fields[0], "R" | "D"),
            cpu: Duration::from_millis(
                (number(11)? + number(12)?) * 1000 / clock_ticks_per_second(),
            ),
            threads: number(17)?,
            resident: number(21)? * page_size() as u64,
        })
    }
}
