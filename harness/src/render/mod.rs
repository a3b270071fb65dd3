//! From results to text. Nothing here runs anything, and all foreign text passes through `visible`.

pub mod console;
mod failure;
mod json;
mod progress;
mod style;
mod table;
mod terminal;

pub use failure::{Repeat, failure, known_wrong};
pub use json::json;
pub use progress::Bar;
pub use style::{BAD, DIM, GOOD, STRONG, WARN, paint};
pub use table::{Align, Cell, Table};
pub use terminal::{checked, problem, report, table};
