//! Workers that share out a search among themselves.

/// What `worker` gives on each of `jobs` threads, of which this is one.
pub fn on_threads<R: Send>(jobs: usize, worker: impl Fn() -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..jobs).map(|_| scope.spawn(&worker)).collect();
        let own = worker();
        [own].into_iter().chain(others.into_iter().map(|other| other.join().unwrap())).collect()
    })
}
