use anyhow::Result;
use golf_judge::command::{Status, console};

use super::flags::{Place, Scope};
use crate::app::scores::scores;
use crate::app::summary::Summary;
use crate::render;

/// Show the leaderboard
#[derive(clap::Args)]
#[command(after_help = "\
Answers are judged as by `golf check`. A site's verdict uses the local compiler with that site's
flags.

Examples:
  golf scores                                     every puzzle
  golf scores --summary                           where you stand against the records
  golf scores sum --chars                         one puzzle, ranked by characters
  golf scores --all-sites                         where each answer can be submitted
  golf scores --against origin/main --markdown    what a pull request changes
  golf scores --against origin/main --strict      for CI: no answer may grow or vanish")]
pub struct Args {
    /// Also list the answers that are new, shorter, longer or gone since this commit
    #[arg(long, value_name = "GITREF", allow_hyphen_values = true)]
    against: Option<String>,
    /// Exit 1 if an answer grew or vanished since that commit, or fails its puzzle as it was then
    #[arg(long, requires = "against")]
    strict: bool,
    /// Show every site's verdict; the ranks and the exit status follow the puzzle's flags
    #[arg(long, conflicts_with = "site")]
    all_sites: bool,
    /// One line a puzzle, with its record and points, and totals
    #[arg(long, conflicts_with_all = ["against", "all_sites"])]
    summary: bool,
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
    // That every answer is gone is news, not a mistake.
    let select =
        if args.against.is_some() || args.summary { Place::select_any } else { Place::select };
    let (session, selection) = select(place, &args.scope.select, &args.scope.work)?;
    let mut scores = scores(
        &session,
        &selection,
        args.scope.site,
        args.all_sites,
        args.against.as_deref(),
        args.strict,
    )?;
    scores.summary = args.summary.then(|| Summary::of(&scores.report));
    console::out(&match (&scores.summary, args.markdown) {
        _ if args.json => render::json(&scores)?,
        (Some(summary), true) => render::summary_in_markdown(&scores, summary),
        (Some(summary), false) => render::summary(&scores, summary),
        (None, true) => render::markdown(&scores),
        (None, false) => render::leaderboard(&scores),
    })?;
    let is_set_back = args.strict && scores.is_set_back();
    if is_set_back {
        console::err(&render::setbacks(&scores));
    }
    Ok(Status::of(scores.report)?.max(Status::passed_if(!is_set_back)))
}
