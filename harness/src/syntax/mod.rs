//! Rust source as tokens and as a tree. Pure: no files, no processes.

mod format;
mod generics;
mod join;
#[cfg(feature = "all-commands")]
mod node;
#[cfg(feature = "all-commands")]
mod parts;
mod spread;
mod tokens;
#[cfg(feature = "all-commands")]
mod tree;

pub use format::{captures, placeholders};
pub use join::minify;
pub(crate) use join::quoted;
#[cfg(feature = "all-commands")]
pub use node::Node;
pub use spread::spread;
pub use tokens::{Kind, Span, Token, code_tokens, tokens};
#[cfg(feature = "all-commands")]
pub use tree::Tree;
