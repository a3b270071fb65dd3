//! New workspaces and puzzles, from the files in `templates/`. Nothing here overwrites a file.

mod draft;
mod init;
mod puzzle;

pub use draft::{Draft, is_taken};
pub use init::init;
pub use puzzle::{COMMENTED_CONFIG, Part, new};

/// One file that was asked for, and what became of it.
pub struct Outcome {
    /// From the workspace's root.
    pub path: String,
    pub fate: Fate,
}

pub enum Fate {
    /// With what the file is for, or what to fill in.
    Written(&'static str),
    /// With the lines that the user should add to it, if any.
    LeftAlone(Option<&'static str>),
}
