//! What the commands do. Everything here returns data; only `cli` prints.

pub mod add;
pub mod cache_folder;
#[cfg(feature = "all-commands")]
pub mod expr;
mod footer;
pub mod history;
#[cfg(feature = "all-commands")]
pub mod import;
pub mod kept;
pub mod link;
pub mod long_inputs;
pub mod names;
pub mod post;
pub mod prove;
#[cfg(feature = "all-commands")]
pub mod report;
pub mod restore;
pub mod run;
pub mod saves;
pub mod scaffold;
pub mod scores;
pub mod session;
#[cfg(feature = "all-commands")]
pub mod shorten;
pub mod versions;
pub mod watch;
