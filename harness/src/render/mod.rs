//! From results to text. Nothing here runs anything, and all foreign text passes through `visible`.

mod anatomy;
mod edits;
mod generics;
mod imports;
mod json;
mod leaderboard;
mod markdown;
mod one_run;
mod page;
mod pasted;
mod post;
mod setup;
mod shortening;
mod spread;
mod standing;
mod summary;
mod versions;

pub use anatomy::anatomy;
pub use edits::edits;
pub use imports::{
    all_holes, answers_left_out, heard, imported, needs_runs, present_answer, saved_answer,
};
pub use json::json;
pub use leaderboard::{leaderboard, setbacks};
pub use markdown::{backticks_around, code, markdown};
pub use one_run::{one_run, output};
pub use page::{is_own_page, page};
pub use pasted::pasted;
pub use post::post;
pub use setup::{NextSteps, scaffolded};
pub use shortening::{gain, setback, shortened};
pub use standing::{added, news, restored};
pub use summary::{summary, summary_in_markdown};
pub use versions::versions;
