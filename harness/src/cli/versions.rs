use anyhow::Result;
use golf_judge::command::{Status, console};

use super::flags::{Place, Ranking};
use crate::app::versions::versions;
use crate::render;

/// List the working versions that have been kept
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf versions sum/mine
  golf versions sum          every name, deleted answers too")]
pub struct Args {
    /// PUZZLE or PUZZLE/NAME
    select: String,
    #[command(flatten)]
    ranking: Ranking,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.ranked(&args.ranking)?;
    let (puzzle, name) = workspace.puzzle_and_name(&args.select)?;
    console::out(&render::versions(&workspace, &puzzle, &versions(&workspace, &puzzle, name)?))?;
    Ok(Status::Passed)
}
