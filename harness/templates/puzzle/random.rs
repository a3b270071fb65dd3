//! Random legal inputs, for a puzzle with too many to list.

/// `pick(n)` is in `0..n`. Let smaller picks give simpler inputs: that is how a failure shrinks.
/// For two numbers on a line: `format!("{} {}\n", pick(1000), pick(1000))`
pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    format!("TODO: write `input` in random.rs, where this pick was {}\n", pick(10))
}
