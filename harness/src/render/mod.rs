//! From results to text. Nothing here runs anything, and all foreign text passes through `visible`.

mod anatomy;
pub mod console;
mod edits;
mod failure;
mod json;
mod leaderboard;
mod markdown;
mod one_run;
mod page;
mod post;
mod progress;
mod setup;
mod standing;
mod style;
mod table;
mod terminal;

pub use anatomy::anatomy;
pub use edits::edits;
pub use failure::{Repeat, failure, known_wrong};
pub use json::json;
pub use leaderboard::leaderboard;
pub use markdown::markdown;
pub use one_run::one_run;
pub use page::{Page, page};
pub use post::{Post, post};
pub use progress::Bar;
pub use setup::{NextSteps, imported, scaffolded};
pub use standing::standing;
pub use style::{BAD, DIM, GOOD, STRONG, WARN, paint};
pub use table::{Align, Cell, Table};
pub use terminal::{checked, problem, report, table};
