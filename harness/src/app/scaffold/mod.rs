//! New workspaces and puzzles, from the files in `templates/`. Nothing here overwrites a file.

mod draft;
mod init;
mod puzzle;

pub use draft::{Draft, Fate, OfferedFile, is_taken};
pub use init::init;
pub use puzzle::{COMMENTED_CONFIG, Part, new};
