use anyhow::Result;
use golf_judge::command::{Status, console};

use super::flags::{Place, Work};
use crate::app::restore::restore;
use crate::render;

/// Bring back the shortest kept version that still passes
#[derive(clap::Args)]
#[command(after_help = "\
The file that it replaces is kept too.

Examples:
  golf restore sum/mine
  golf restore sum/mine --bytes 104")]
pub struct Args {
    /// PUZZLE/NAME
    solution: String,
    /// Restore a version of this many bytes instead
    #[arg(long, value_name = "N")]
    bytes: Option<usize>,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.ranked(&args.work.ranking)?;
    let (puzzle, name) = workspace.puzzle_and_name(&args.solution)?;
    let report =
        restore(&args.work.open(workspace)?, &puzzle, name.unwrap_or_default(), args.bytes)?;
    console::out(&render::restored(&puzzle, &report))?;
    Ok(Status::passed_if(report.solutions[0].passed()))
}
