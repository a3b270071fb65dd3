//! Limits that the caller's shell has put on every child, below those that a puzzle allows.

/// The `ulimit` options that are low enough to fail a right answer, with their values.
pub fn lowered_limits() -> Vec<(&'static str, u64)> {
    use rustix::process::{Resource, getrlimit};
    // A child can raise its soft limits to the hard ones, but is never given more threads.
    let hard = |resource| getrlimit(resource).maximum;
    let limits = [
        ("-v", hard(Resource::As), u64::MAX),
        ("-d", hard(Resource::Data), u64::MAX),
        ("-t", hard(Resource::Cpu), u64::MAX),
        ("-s", hard(Resource::Stack), u64::MAX),
        ("-n", hard(Resource::Nofile), 256),
        ("-u", getrlimit(Resource::Nproc).current, 4096),
    ];
    let lowered = |(option, limit, enough): (_, Option<u64>, _)| {
        Some((option, limit.filter(|&it| it < enough)?))
    };
    limits.into_iter().filter_map(lowered).collect()
}
