//! Rust source as tokens, and what can be told from tokens alone. Pure: no files, no processes.

mod tokens;

pub use tokens::{Kind, Token, code_tokens, tokens};
