//! Failing inputs that are too long for a command wait in the cache, for `golf run --saved ID`.

use anyhow::{Context, Result};

use crate::cache::{Cache, Key};
use crate::report::PuzzleReport;

/// The name to save an input under, unless it is short enough to spell out.
pub fn id(input: &[u8]) -> Option<String> {
    (input.len() > 400).then(|| format!("{:.12}", Key::of(input).to_string()))
}

pub fn save(cache: &Cache, report: &PuzzleReport) {
    let failures = report.solutions.iter().filter_map(|solution| solution.failure.as_ref());
    for failure in failures.filter(|failure| failure.case.is_none()) {
        let input = failure.input.as_bytes();
        id(input).inspect(|id| cache.put_bytes(key(id), input));
    }
}

pub fn load(cache: &Cache, id: &str) -> Result<Vec<u8>> {
    cache.get_bytes(key(id)).with_context(|| {
        format!("the cache holds no input `{id}`; repeat the check or proof that named it")
    })
}

fn key(id: &str) -> Key {
    Key::of(("failing input", id))
}
