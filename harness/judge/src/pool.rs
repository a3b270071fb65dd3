//! The whole worker pool: scoped threads and an atomic index.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// `work` applied to each item on up to `jobs` threads, with the results in the items' order.
pub fn map<T: Sync, R: Send>(jobs: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            Some((index, work(items.get(index)?)))
        };
        std::iter::from_fn(take).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = run(jobs.min(items.len()), worker).into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The results of two pieces of work, done side by side if there are jobs for both.
pub fn join<A: Send, B: Send>(
    jobs: usize,
    first: impl Fn() -> A + Sync,
    second: impl Fn() -> B + Sync,
) -> (A, B) {
    let (a, b) = (Mutex::new(None), Mutex::new(None));
    map(jobs, &[true, false], |&is_first| match is_first {
        true => *a.lock().unwrap() = Some(first()),
        false => *b.lock().unwrap() = Some(second()),
    });
    a.into_inner().unwrap().zip(b.into_inner().unwrap()).expect("both were done")
}

/// Runs `worker` on `jobs` threads, of which this is one, or on as many as the system grants.
pub fn run<R: Send>(jobs: usize, worker: impl Fn() -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &worker).ok();
        let others: Vec<_> = (1..jobs).map_while(spawn).collect();
        let mut results = vec![worker()];
        for other in others {
            results.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
