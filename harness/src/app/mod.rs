//! What the commands do. Everything here returns data; only `cli` prints.

pub mod add;
mod attempt;
pub mod editor;
pub mod expr;
mod footer;
pub mod history;
pub mod names;
pub mod post;
pub mod report;
pub mod restore;
pub mod saves;
pub mod scaffold;
pub mod scores;
pub mod shorten;
pub mod summary;
pub mod versions;
pub mod watch;
pub mod weakening;
