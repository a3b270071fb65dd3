//! `cases.txt`: cases as a question on Code Golf Stack Exchange prints them.
//!
//! Each line becomes part of a case, is known to be no case, or is refused. None is guessed at.

mod arrow;
mod block;
mod doubt;
mod file;
mod habit;
mod label;
mod paste;
mod picture;
mod reader;
#[cfg(test)]
mod tests;
mod title;

pub use file::{PASTED_FILE, PastedFile};
