use anyhow::Result;

use super::flags::{Place, Scope};
use super::{Status, console};
use crate::app::scores::scores;
use crate::render;
use crate::report::Measure;

/// Show the leaderboard
#[derive(clap::Args)]
#[command(after_help = "\
Answers are judged as by `golf check`. A site's verdict uses the local compiler with that site's
flags.

Examples:
  golf scores                                     every puzzle
  golf scores sum --chars                         one puzzle, ranked by characters
  golf scores --all-sites                         where each answer can be submitted
  golf scores --against origin/main --markdown    what a pull request changes")]
pub struct Args {
    /// Also list the answers that are new, shorter, longer or gone since this commit
    #[arg(long, value_name = "GITREF", allow_hyphen_values = true)]
    against: Option<String>,
    /// Rank by characters, not bytes
    #[arg(long)]
    chars: bool,
    /// Show every site's verdict; the ranks and the exit status follow code.golf's
    #[arg(long, conflicts_with = "site")]
    all_sites: bool,
    /// Print Markdown tables
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scope: Scope,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let (session, selection) = place.select(&args.scope.select, &args.scope.work)?;
    let measure = if args.chars { Measure::Chars } else { Measure::Bytes };
    let against = args.against.as_deref();
    let scores = scores(&session, &selection, args.scope.site, args.all_sites, measure, against)?;
    console::out(&match (args.json, args.markdown) {
        (true, _) => render::json(&scores)?,
        (_, true) => render::markdown(&scores),
        _ => render::leaderboard(&scores),
    })?;
    Status::of(scores.report)
}
