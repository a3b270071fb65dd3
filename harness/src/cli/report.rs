use std::path::PathBuf;

use anyhow::{Context, Result};
use golf_judge::command::{Status, console};
use golf_judge::terminal;
use golf_judge::visible::visible;
use golf_judge::workspace::{Existing, write_whole};

use super::flags::{Place, Work};
use crate::app::report::{destination, page};
use crate::render;

/// Write the leaderboard as one HTML file
#[derive(clap::Args)]
#[command(after_help = "\
The page needs no JavaScript and loads nothing. It is written also when an answer fails.

Examples:
  golf report --out report.html
  golf report sum fizz --out site/index.html")]
pub struct Args {
    /// PUZZLE, PUZZLE/NAME or a solution's path [default: everything]
    select: Vec<String>,
    /// Where to write; only a page that golf wrote is replaced
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let shown = || args.out.display().to_string();
    place.workspace()?.confine_own(&args.out)?;
    let out = destination(&args.out, render::is_own_page).with_context(shown)?;
    let (session, selection) = place.select(&args.select, &args.work)?;
    let page = page(&session, selection)?;
    write_whole(&out, render::page(&page).as_bytes(), Existing::Replace)
        .with_context(|| format!("{}: cannot write it; choose another --out", shown()))?;
    console::notes(&page.report.notes);
    console::out(&format!("wrote {}: {}\n", visible(shown()), terminal::tally(&page.report)))?;
    Status::of(page.report)
}
