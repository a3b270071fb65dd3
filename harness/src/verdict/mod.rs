//! Whether a run is right, and where it is not. Pure: no files and no processes.

mod compare;
mod diff;
mod explain;
mod failure;
mod leeway;
mod pieces;
mod rule;
mod unordered;
mod values;

pub use compare::{Compare, Comparison, OneOf, agree};
pub use diff::{Change, Line};
pub use explain::{explain, misfit, mismatch, tidy_stderr};
pub use failure::{Failure, FailureAt, Verdict};
pub use leeway::{Leeway, LetterCase, Tolerance};
pub use rule::{Decision, Rule};
