use anyhow::{Context, Result};
use golf_judge::command::{Status, console};
use golf_judge::workspace::{MAX_SOURCE, Source, read_limited};

use super::flags::{Place, Work};
use crate::app::add::add;
use crate::link::{follow_function_link, follow_link, is_link};
use crate::render;

/// Check an answer, and save it only if it passes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf add sum mine ~/try.rs
  pbpaste | golf add sum mine.fn -
  golf add sum theirs 'https://ato.pxeger.com/run?1=...'")]
pub struct Args {
    puzzle: String,
    /// The new answer's name, with its form if it has one: `mine`, `mine.fn`
    name: String,
    /// A file, `-` for stdin, or a link to Attempt This Online, TIO or the Rust Playground
    file: String,
    /// Replace an answer of that name; `golf versions` keeps the old one
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.ranked(&args.work.ranking)?;
    let puzzle = workspace.puzzle(&args.puzzle)?;
    let name = args.name.strip_suffix(".rs").unwrap_or(&args.name);
    let follow =
        if puzzle.config.has_own_signature(name) { follow_function_link } else { follow_link };
    let (source, note) = follow(read(&args.file)?)?;
    console::notes(note);
    let added = add(&args.work.open(workspace)?, &puzzle, name, source, args.force)?;
    console::out(&render::added(&puzzle, &added))?;
    Ok(Status::passed_if(added.answer.passed()))
}

fn read(file: &str) -> Result<Source> {
    match file {
        "-" => read_limited(std::io::stdin(), MAX_SOURCE)
            .and_then(|bytes| Source::decode(&bytes))
            .context("stdin"),
        link if is_link(link) => Ok(Source::new(link)),
        path => Source::read(path.as_ref()).with_context(|| path.to_owned()),
    }
}
