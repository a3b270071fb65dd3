use std::path::PathBuf;

use anyhow::Result;

use super::flags::Place;
use super::{Status, console};
use crate::app::import;
use crate::render::{self, NextSteps};

/// Make a puzzle from an oj folder, a Kattis package or Competitive Companion JSON
#[derive(clap::Args)]
#[command(after_help = "\
It says what it could not carry over. A refused import writes nothing.

Examples:
  golf import abc100-a ~/abc100/a        the folder where `oj download` ran, or its test/
  golf import hello ~/packages/hello     an unpacked Kattis package
  golf import castle castle.json         what Competitive Companion sent
  golf import castle - < castle.json     the same, from stdin")]
pub struct Args {
    /// The name of the new puzzle
    puzzle: String,
    /// A folder, a JSON file, or - for JSON on stdin
    path: PathBuf,
    /// Keep the cases' bytes as they are, even if they are not text
    #[arg(long)]
    verbatim: bool,
}

pub fn run(place: &Place, Args { puzzle, path, verbatim }: Args) -> Result<Status> {
    let imported = import::import(&place.workspace()?, &puzzle, &path, verbatim)?;

    let mut next = NextSteps::new(place.hint(None));
    if imported.omissions.iter().any(|omission| omission.needs_a_judge()) {
        let reason = "To accept other right outputs, write a judge:";
        next.add(reason, &["new", "--with", "judge"], Some(&puzzle));
    }
    let reason = format!("Save an answer as solutions/{puzzle}/NAME.rs, and judge it:");
    next.add(&reason, &["check"], Some(&puzzle));
    console::out(&(render::imported(&puzzle, &imported) + &next.render()))?;
    Ok(Status::Passed)
}
