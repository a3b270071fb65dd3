//! From results to text. Nothing here runs anything, and all foreign text passes through `visible`.

mod anatomy;
mod edits;
mod failure;
#[cfg(feature = "all-commands")]
mod imports;
mod json;
mod leaderboard;
mod markdown;
mod one_run;
#[cfg(feature = "all-commands")]
mod page;
mod post;
mod rerun;
mod setup;
#[cfg(feature = "all-commands")]
mod shortening;
mod standing;
mod style;
mod table;
mod terminal;
mod versions;

pub use anatomy::anatomy;
pub use edits::edits;
pub use failure::{failure, known_wrong};
pub use json::json;
pub use leaderboard::{leaderboard, setbacks};
pub use markdown::markdown;
pub use one_run::{one_run, output};
pub use post::post;
pub use rerun::RerunHint;
pub use setup::{NextSteps, scaffolded};
pub use standing::{added, news, restored};
use style::{BAD, DIM, GOOD, STRONG, WARN, paint};
use table::{Align, Cell, Table};
use terminal::{checked, table, title};
pub use terminal::{note, problem, report, tally};
pub use versions::versions;
#[cfg(feature = "all-commands")]
pub use {
    imports::{all_holes, answers_left_out, heard, imported, present_answer, saved_answer},
    page::page,
    shortening::{search_event, shortened},
};
