//! Rust source as a tree.

mod format;
mod join;
mod node;
mod parts;
mod tree;

pub use format::captures;
pub use join::{minify, quoted};
pub use node::Node;
pub use tree::Tree;
