use anyhow::Result;
use golf_judge::command::{Status, console};

use super::flags::Place;
use crate::render;

/// Spread a golfed answer out to be read, and show where its bytes go
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  golf show sum/mine")]
pub struct Args {
    /// PUZZLE/NAME or a file
    solution: String,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    console::out(&render::anatomy(place.source(&args.solution)?.text()))?;
    Ok(Status::Passed)
}
