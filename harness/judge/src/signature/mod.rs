//! A function answer's own type, as in `//: fn(&[i32], usize) -> Vec<i32>`: reading it, fitting
//! cases to it, and the Rust that calls such a function. Pure.

mod arguments;
mod calls;
mod parse;
mod results;
mod stated;
mod types;

pub use parse::split_line;
pub(crate) use stated::entry_point;
pub use types::{Container, Signature, Type};
