use anyhow::{Context, Result};

use super::Status;
use super::session::{Place, Scope};
use crate::app::history::Baseline;
use crate::app::scores::{Comparison, Scores};
use crate::build::Site;
use crate::check::Plan;
use crate::render::{self, console};
use crate::report::{Measure, Report};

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
    let baseline = args.against.map(|reference| Baseline::read(&session.workspace, &reference));
    let baseline = baseline.transpose().context("--against")?;

    let measure = if args.chars { Measure::Chars } else { Measure::Bytes };
    let check = |site| -> Result<Report> {
        let mut report = session.check(&selection, Plan { site, ..Plan::default() })?;
        report.puzzles.iter_mut().for_each(|puzzle| puzzle.rank(measure));
        Ok(report)
    };
    let mut report = check(args.scope.site)?;
    let others = Site::ALL.into_iter().filter(|&site| args.all_sites && site != args.scope.site);
    let other_sites: Vec<Report> = others.map(check).collect::<Result<_>>()?;
    for other in other_sites.iter().filter(|other| other.problems.len() > report.problems.len()) {
        let site = other.site;
        report.notes.push(format!("{site} lacks verdicts; `golf check --site {site}` shows why"));
    }

    let is_covered = |name: &str| {
        let was_checked = report.puzzles.iter().any(|puzzle| puzzle.name == name);
        match selection.puzzles.iter().find(|selected| selected.puzzle.name == name) {
            Some(selected) => selected.whole && was_checked,
            None => {
                let is_deleted = !session.workspace.root().join("solutions").join(name).exists();
                args.scope.select.is_empty() && is_deleted
            }
        }
    };
    let against = baseline.map(|baseline| Comparison::new(baseline, &report, measure, is_covered));
    let scores = Scores { report, measure, other_sites, against };
    console::out(&match (args.json, args.markdown) {
        (true, _) => render::json(&scores)?,
        (_, true) => render::markdown(&scores),
        _ => render::leaderboard(&scores),
    })?;
    Status::of(scores.report)
}
