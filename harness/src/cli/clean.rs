use anyhow::Result;
use bytesize::ByteSize;
use golf_judge::command::{Status, console};
use golf_judge::session::clean;

use super::flags::Place;

/// Empty the cache; kept versions and counterexamples stay
#[derive(clap::Args)]
#[command(after_help = "\
The cache never grows past 1GiB, or past GOLF_CACHE_SIZE.

Example:
  golf clean")]
pub struct Args {}

pub fn run(place: &Place, _: Args) -> Result<Status> {
    console::out(&format!("emptied the cache: {}\n", ByteSize(clean(&place.workspace()?)?)))?;
    Ok(Status::Passed)
}
