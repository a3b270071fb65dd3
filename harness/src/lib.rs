//! The `golf` command. `docs/architecture.md` shows how the modules fit together.
//!
//! The command line and its JSON are the interface; the library offers only [`main`].

mod app;
mod build;
mod cache;
mod check;
mod cli;
mod exec;
mod expr;
mod pool;
mod problem;
mod process;
mod render;
mod report;
mod shorten;
mod verdict;
// The benchmark un-golfs answers with it.
#[doc(hidden)]
pub mod syntax;
mod visible;
mod workspace;

use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

use cli::{Cli, Status};
use problem::Problems;

/// Runs `golf` on the process's arguments and returns its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let result =
        process::Reaper::start().context("cannot start a process").and_then(|_reaper| cli.run());
    process::end_if_interrupted();
    let status = result.unwrap_or_else(|error| {
        Problems::from(error)
            .iter()
            .for_each(|problem| render::console::err(&render::problem(problem)));
        Status::Broken
    });
    ExitCode::from(status as u8)
}
