use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::Status;
use super::session::{Place, Work};
use crate::app::history::History;
use crate::check::Plan;
use crate::render::{self, Page, console};
use crate::visible::visible;
use crate::workspace::{Existing, write_whole};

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
    /// Where to write; only an HTML file is replaced
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let shown = || args.out.display().to_string();
    let out = destination(&args.out).with_context(shown)?;
    let (session, selection) = place.select(&args.select, &args.work)?;
    let mut report = session.check(&selection, Plan::default())?;
    // A page that lacks a broken puzzle must not replace one that has it.
    std::mem::take(&mut report.problems).into_result()?;

    let workspace = &session.workspace;
    let history = History::read(workspace).unwrap_or_else(|error| {
        report.notes.push(visible(format!("no history comes from git: {error:#}")));
        History::default()
    });
    let page = render::page(&Page {
        report: &report,
        selection: &selection,
        statements: report.puzzles.iter().map(|puzzle| workspace.statement(&puzzle.name)).collect(),
        history: &history,
        compiler: session.checker.builder.toolchain.version.lines().next().unwrap_or_default(),
        made_at: SystemTime::now(),
    });
    write_whole(&out, page.as_bytes(), Existing::Replace)
        .with_context(|| format!("{}: cannot write it; choose another --out", shown()))?;

    let failed = report.solutions().filter(|solution| !solution.passed()).count();
    let passed = report.solutions().count() - failed;
    console::out(&format!("wrote {}: {passed} pass, {failed} fail\n", visible(shown())))?;
    Status::of(report)
}

/// The file to write, with links followed, unless something else would be lost.
fn destination(out: &Path) -> Result<PathBuf> {
    if out.symlink_metadata().is_err() {
        return Ok(std::path::absolute(out)?);
    }
    ensure!(out.is_file(), "it is not a file; name one, such as report.html");
    let mut start = Vec::new();
    File::open(out)?.take(1024).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start).to_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    ensure!(
        start.is_empty() || start.starts_with("<!doctype html") || start.starts_with("<html"),
        "it is not an HTML file, so it is not replaced; choose another --out, or remove it"
    );
    Ok(out.canonicalize()?)
}
