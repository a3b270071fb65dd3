use anyhow::Result;

use super::Status;
use super::session::Place;
use crate::app::kept::Shelf;
use crate::render::{Align, Cell, DIM, Table, console};

/// List the working versions that have been kept
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf versions sum/mine
  golf versions sum          every name, deleted answers too")]
pub struct Args {
    /// PUZZLE or PUZZLE/NAME
    select: String,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    let (puzzle, name) = workspace.puzzle_and_name(&args.select)?;
    let names = match name {
        Some(name) => vec![Shelf::known_name(&workspace, &puzzle.name, name)?],
        None => Shelf::names(&workspace, &puzzle.name),
    };
    if names.is_empty() {
        return console::out("nothing is kept yet; an answer is kept when it passes a check\n")
            .map(|()| Status::Passed);
    }
    use Align::{Left, Right};
    let mut table = Table::new([
        ("name", Left),
        ("bytes", Right),
        ("kept", Left),
        ("state", Left),
        ("file", Left),
    ]);
    for name in names {
        let saved = puzzle.solutions.iter().find(|solution| solution.name == name);
        for version in Shelf::of(&workspace, &puzzle.name, &name).all_versions() {
            let is_current =
                saved.is_some_and(|saved| saved.source.text() == version.source.text());
            let state = if version.has_passed { "passed" } else { "unconfirmed" };
            table.add([
                Cell::new(&name),
                Cell::new(version.source.bytes()),
                Cell::new(humantime::format_rfc3339_seconds(
                    version.kept_at.max(std::time::UNIX_EPOCH),
                )),
                Cell::new(format!("{state}{}", if is_current { ", current" } else { "" })),
                Cell::new(workspace.shown(&version.path)).styled(DIM),
            ]);
        }
    }
    console::out(&table.render()).map(|()| Status::Passed)
}
