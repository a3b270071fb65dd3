//! Rust source as tokens, and what can be told from tokens alone. Pure: no files, no processes.

mod join;
mod tokens;

pub use join::minify;
pub use tokens::{Kind, Token, code_tokens, tokens};
