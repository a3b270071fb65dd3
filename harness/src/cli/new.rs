use anyhow::Result;

use super::flags::Place;
use super::{Status, console};
use crate::app::scaffold::{self, Part};
use crate::render::{self, NextSteps};

/// Start a puzzle, or add templates to one
#[derive(clap::Args)]
#[command(after_help = "\
It never overwrites a file, and says what to fill in.

Examples:
  golf new fizz                     a statement, one case and a commented puzzle.toml
  golf new fizz --with domain       also domain.rs and a reference, for `golf prove`
  golf new sum --with random,judge  more files for a puzzle that exists")]
pub struct Args {
    /// The name of its folders under cases/ and solutions/
    puzzle: String,
    /// Also write these templates
    #[arg(long, value_name = "PART", value_enum, value_delimiter = ',')]
    with: Vec<Part>,
}

pub fn run(place: &Place, Args { puzzle, with }: Args) -> Result<Status> {
    let outcomes = scaffold::new(&place.workspace()?, &puzzle, &with)?;

    let mut next = NextSteps::new(place.hint(None));
    let reason =
        format!("Fill them in, save an answer as solutions/{puzzle}/NAME.rs, and judge it:");
    next.add(&reason, &["check"], Some(&puzzle));
    if with.is_empty() {
        let reason =
            "For more than stored cases, add a template (reference, domain, random or judge):";
        next.add(reason, &["new", "--with", "domain"], Some(&puzzle));
    }
    console::out(&(render::scaffolded(&outcomes, "to do") + &next.render()))?;
    Ok(Status::Passed)
}
