//! A function answer's own signature: the line `//: fn(&[i32], usize) -> Vec<i32>`. Pure.

mod arguments;
mod calls;
mod parse;
mod types;

pub use parse::split_line;
pub use types::Signature;
