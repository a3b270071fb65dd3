//! The expression search, as a library and as `golf expr`.

#[path = "expr/command.rs"]
mod command;
#[path = "expr/model.rs"]
mod model;
#[path = "expr/rustc.rs"]
mod rustc;
#[path = "expr/search.rs"]
mod search;
