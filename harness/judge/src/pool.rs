//! The whole worker pool: scoped threads and an atomic index.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// `work` applied to each item on up to `jobs` threads, with the results in the items' order.
pub fn map<T: Sync, R: Send>(jobs: usize, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results = Vec::new();
    results.resize_with(items.len(), || Mutex::new(None));
    each_index(jobs, items.len(), &|index| {
        let result = work(&items[index]);
        *results[index].lock().unwrap() = Some(result);
    });
    results.into_iter().map(|slot| slot.into_inner().unwrap().expect("all were done")).collect()
}

/// Not generic, so that the code for threads is compiled once.
fn each_index(jobs: usize, count: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    run(jobs.min(count), &|| std::iter::from_fn(take).for_each(work));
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
pub fn run(jobs: usize, worker: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..jobs).map_while(spawn).collect();
        worker();
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    })
}
