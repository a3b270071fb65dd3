use anyhow::Result;
use golf_judge::check::{Depth, Plan};
use golf_judge::command::{Status, console};
use golf_judge::terminal;

use super::flags::{Place, Scope};

/// Judge and rank answers: the stored cases, then a sample of generated inputs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf check                          everything
  golf check sum fizz/mine            one puzzle, and one answer to another
  golf check solutions/sum/mine.rs    an answer by its path
  golf check --site ato               with another site's compiler flags")]
pub struct Args {
    /// Stop after the stored cases
    #[arg(long)]
    stored_only: bool,
    /// Show why the known-wrong material is rejected, instead of the ranking
    #[arg(long, conflicts_with = "json")]
    known_wrong: bool,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scope: Scope,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let (session, selection) = place.select(&args.scope.select, &args.scope.work)?;
    let depth = if args.stored_only { Depth::Stored } else { Depth::Samples };
    let report = session.check(&selection, Plan { site: args.scope.site, ..Plan::to(depth) })?;
    if args.known_wrong {
        console::out(&terminal::known_wrong(&report))?;
    } else {
        place.print(&report, args.scope.site, args.json)?;
    }
    Status::of(report)
}
