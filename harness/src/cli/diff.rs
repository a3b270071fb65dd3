use anyhow::Result;
use golf_judge::command::{Status, console};

use super::flags::Place;
use crate::render;

/// Compare two answers token by token, with the bytes that each change costs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf diff sum/mine sum/theirs
  golf diff sum/mine ~/try.rs")]
pub struct Args {
    /// PUZZLE/NAME or a file
    a: String,
    /// PUZZLE/NAME or a file
    b: String,
}

pub fn run(place: &Place, Args { a, b }: Args) -> Result<Status> {
    console::out(&render::edits(place.source(&a)?.text(), place.source(&b)?.text()))?;
    Ok(Status::Passed)
}
