//! Rust source as tokens and as a tree. Pure: no files, no processes.

mod format;
mod generics;
mod join;
mod node;
mod parts;
mod spread;
mod tokens;
mod tree;

pub use format::{captures, placeholders};
pub use join::minify;
pub(crate) use join::quoted;
pub use node::Node;
pub use spread::spread;
pub use tokens::{Kind, Span, Token, code_tokens, tokens};
pub use tree::Tree;
