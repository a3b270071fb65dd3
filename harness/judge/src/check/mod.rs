//! The one pipeline. Start at `pipeline.rs`.

mod answer;
mod chance;
mod confirm;
mod counterexamples;
mod disputes;
#[cfg(test)]
mod fake;
mod generated;
mod headroom;
mod hearing;
mod judge;
mod oracle;
mod pipeline;
mod plan;
mod scheduler;
mod settle;
mod single;
mod stored;
mod tester;
mod unbatched;
mod validate;
mod witness;
mod workers;

pub use chance::Chance;
pub use hearing::Hearing;
pub use oracle::Oracle;
pub use pipeline::{check, check_one, check_puzzle};
pub use plan::{Depth, Plan};
pub use settle::settle;
pub use single::{Expected, Tried, try_input};
pub use tester::TestOutcome;
pub use witness::{Testimony, Witness};

pub use crate::derive::Reach;
pub use crate::inputs::Shard;
