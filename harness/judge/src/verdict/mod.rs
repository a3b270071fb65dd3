//! Whether a run is right, and why not. Pure: no files and no processes.

mod diff;
mod explain;
mod failure;
mod rule;
mod sameness;
mod state;
mod values;

pub use diff::{Change, Line, diff};
pub use explain::{explain, misfit, mismatch, tidy_stderr};
pub use failure::{Failure, FailureAt, Verdict};
pub use rule::{Decision, Rule};
