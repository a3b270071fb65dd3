//! `cases.txt`: cases as a question on Code Golf Stack Exchange prints them.
//!
//! Each layout has a reader, which takes a whole block or nothing. In a block that one takes, each
//! line is part of a case or is known to be none. A block that two read differently is refused.

mod ambiguity;
mod arrow;
mod block;
mod cells;
mod column;
mod doubts;
mod draft;
mod file;
mod frame;
mod headed;
mod label;
mod layout;
mod marked;
mod odd_sides;
mod paragraphs;
mod paste;
mod picture;
mod relabel;
mod table;
#[cfg(test)]
mod tests;
mod title;

pub use file::{PASTED_FILE, PastedFile};
pub use layout::separator_line;
