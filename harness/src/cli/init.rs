use std::path::PathBuf;

use anyhow::Result;
use golf_judge::command::{Status, console};

use super::flags::Place;
use crate::app::scaffold;
use crate::render::{self, NextSteps};

/// Make a workspace, with an example puzzle
#[derive(clap::Args)]
#[command(after_help = "\
It never overwrites a file, and says which it left alone.

Examples:
  golf init my-golf      in a new folder
  golf init              in this folder, beside what it holds")]
pub struct Args {
    /// The folder, from the one that -C names [default: that folder itself]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let root = place.directory().join(args.folder.unwrap_or_default());
    let root = root.strip_prefix(".").unwrap_or(&root).components().as_path();
    let there = place.at((root != "").then(|| root.into()));
    let outcomes = scaffold::init(there.directory(), place.follows_links())?;

    let mut next = NextSteps::new(there.hint(None));
    next.add("Judge and rank the answers:", &["check"], None);
    next.add("Start a puzzle of your own:", &["new"], Some("my-puzzle"));
    console::out(&(render::scaffolded(&outcomes, "what it is") + &next.render()))?;
    Ok(Status::Passed)
}
