//! The judge alone, which is all that `make check` and `make prove` have to build.
//!
//! It is an example because `cargo install --git` refuses a repository with two binary packages.

use clap::Parser;
use golf_judge::command::{self, Place, check, prove, run};

/// The commands of golf that only judge. `make golf` builds the rest.
#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    place: Place,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Check(check::Args),
    Prove(prove::Args),
    Run(run::Args),
}

fn main() -> std::process::ExitCode {
    let Cli { place, command } = Cli::parse();
    command::main(|| match command {
        Command::Check(args) => check::run(&place, args),
        Command::Prove(args) => prove::run(&place, args),
        Command::Run(args) => run::run(&place, args),
    })
}
