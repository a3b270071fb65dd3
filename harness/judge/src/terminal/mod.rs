//! From results to text for a terminal. All foreign text passes through `visible`.

mod failure;
mod ranking;
mod rerun;
mod style;
mod table;

pub use failure::{diff, failure, known_wrong, section, two_outputs};
pub use ranking::{
    checked, compiler, note, problem, record_gap, report, table, tally, title, worth_a_table,
};
pub use rerun::{RerunHint, quote};
pub use style::{BAD, DIM, GOOD, STRONG, WARN, paint};
pub use table::{Align, Cell, Table};
