use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Status, console};

/// Print a script that completes golf's commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eval \"$(golf completions bash)\"      a line for ~/.bashrc
  eval \"$(golf completions zsh)\"       a line for ~/.zshrc, after compinit
  golf completions fish | source       a line for ~/.config/fish/config.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: Args) -> Result<Status> {
    // Written straight to stdout, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "golf", &mut script);
    console::data(script)?;
    Ok(Status::Passed)
}
