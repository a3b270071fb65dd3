//! The `golf` command. `docs/architecture.md` shows how the modules fit together.
//!
//! The command line and its JSON are the interface; the library offers only [`main`].

// The commands that are left out leave helpers unused.
#![cfg_attr(not(feature = "all-commands"), allow(dead_code, unused_imports))]

mod app;
mod build;
mod cache;
mod case;
mod check;
mod cli;
mod compare;
mod exec;
#[cfg(feature = "all-commands")]
mod expr;
mod inputs;
#[cfg(test)]
mod linear;
mod pool;
mod problem;
mod process;
mod puzzle_code;
mod render;
mod report;
#[cfg(feature = "all-commands")]
mod shorten;
mod signature;
mod tools;
mod value;
mod verdict;
// Released as public, so it stays so, with or without any feature.
#[doc(hidden)]
pub mod syntax;
mod visible;
mod workspace;

pub use cli::main;
