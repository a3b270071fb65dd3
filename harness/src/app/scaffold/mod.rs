//! New workspaces and puzzles, from the files in `templates/`. Nothing here overwrites a file.

mod draft;
mod init;
mod pasted;
mod puzzle;

pub use draft::{Draft, Fate, OfferedFile, is_taken};
pub use init::init;
pub use pasted::Pasted;
pub use puzzle::{COMMENTED_CONFIG, PuzzlePart, new};
