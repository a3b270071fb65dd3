use anyhow::Result;
use golf_judge::command::{Status, console};

use super::flags::Place;
use crate::app::editor::{errors, project};

/// Describe the workspace to rust-analyzer, which runs this itself
#[derive(clap::Args)]
#[command(after_help = "\
`golf init` sets this up for VS Code. Another editor needs the same setting, from
.vscode/settings.json.

Example:
  golf editor")]
pub struct Args {
    /// Print rustc's errors in this file, as JSON
    #[arg(long, value_name = "PATH")]
    errors: Option<String>,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    match args.errors {
        Some(path) => console::data(errors(&workspace, &path)?)?,
        None => console::data(format!("{}\n", project(&workspace)?))?,
    }
    Ok(Status::Passed)
}
