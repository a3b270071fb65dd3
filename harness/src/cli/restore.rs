use anyhow::{Result, bail};

use super::Status;
use super::session::{Place, Session, Work};
use crate::app::kept::Shelf;
use crate::check::Plan;
use crate::render::{self, console};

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
    /// Restore a version of this size instead
    #[arg(long, value_name = "N")]
    bytes: Option<usize>,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    let (puzzle, name) = workspace.puzzle_and_name(&args.solution)?;
    let name = Shelf::known_name(&workspace, &puzzle.name, name.unwrap_or_default())?;
    let mut versions = Shelf::of(&workspace, &puzzle.name, &name).all_versions();
    versions.retain(|version| args.bytes.is_none_or(|bytes| version.source.bytes() == bytes));
    if versions.is_empty() {
        bail!("no kept version has that size; `golf versions` lists them");
    }
    let before =
        puzzle.solutions.iter().find(|saved| saved.name == name).map(|saved| saved.source.bytes());
    let session = Session::open(workspace, &args.work)?;
    let mut first_failure = None;
    for version in versions {
        let solution = puzzle.solution(&name, version.source)?;
        let report =
            session.checker.check_all(&puzzle, std::slice::from_ref(&solution), Plan::default())?;
        session.bar.clear();
        let checked = &report.solutions[0];
        if checked.passed() {
            session.save(&puzzle, &solution)?;
            console::out(&(render::standing(&report, checked, before, None) + "restored\n"))?;
            return Ok(Status::Passed);
        }
        first_failure.get_or_insert_with(|| render::failure(&puzzle.name, checked, None));
    }
    console::out(
        &(first_failure.unwrap_or_default() + "no kept version passes; nothing was changed\n"),
    )?;
    Ok(Status::Failed)
}
