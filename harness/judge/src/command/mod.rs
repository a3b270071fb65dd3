//! What every command shares: printing, progress and the way that it ends.

pub mod console;
pub mod progress;
mod status;

use std::process::ExitCode;

use anyhow::{Context, Result};
pub use status::Status;

use crate::problem::Problems;
use crate::process::{Interrupted, Reaper};
use crate::terminal;

/// Carries out a command, reports what stood in its way, and gives the exit status.
pub fn main(command: impl FnOnce() -> Result<Status>) -> ExitCode {
    let result = console::start_log().and_then(|()| {
        let _reaper = Reaper::start().context("cannot start a process")?;
        command()
    });
    progress::clear();
    if let Some(interrupted) = result.as_ref().err().and_then(|it| it.downcast_ref::<Interrupted>())
    {
        console::err("\ninterrupted; the same command goes on from here\n");
        interrupted.pass_on();
    }
    let status = result.unwrap_or_else(|error| {
        Problems::from(error).iter().for_each(|problem| console::err(&terminal::problem(problem)));
        Status::Broken
    });
    ExitCode::from(status as u8)
}
