//! The command line: one short file a command.

mod add;
mod check;
mod clean;
mod completions;
mod diff;
mod editor;
mod expr;
mod flags;
mod import;
mod init;
mod new;
mod post;
mod prove;
mod report;
mod restore;
mod run;
mod scores;
mod shorten;
mod show;
mod versions;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use flags::Place;
use golf_judge::command::{self, Status};

/// Judge, prove, rank and shorten golfed Rust programs
#[derive(Parser)]
#[command(name = "golf", version, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    place: Place,
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  golf init my-golf          make a workspace
  golf check                 judge and rank every answer
  golf watch sum/mine        recheck on every save
  golf prove sum/mine        run it on every legal input
  golf shorten sum/mine      search for a shorter source

Exit status: 0 all passed, 1 a solution failed, 2 the check could not be made.";

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Prove(prove::Args),
    Scores(scores::Args),
    Report(report::Args),
    Post(post::Args),
    Shorten(shorten::Args),
    Watch(watch::Args),
    Run(run::Args),
    Add(add::Args),
    Versions(versions::Args),
    Restore(restore::Args),
    Diff(diff::Args),
    Show(show::Args),
    Expr(expr::Args),
    Init(init::Args),
    New(new::Args),
    Import(import::Args),
    Clean(clean::Args),
    Editor(editor::Args),
    Completions(completions::Args),
}

/// Runs `golf` on the process's arguments and returns its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    command::main(|| cli.run())
}

impl Cli {
    fn run(self) -> Result<Status> {
        let place = &self.place;
        match self.command {
            Command::Check(args) => check::run(place, args),
            Command::Prove(args) => prove::run(place, args),
            Command::Scores(args) => scores::run(place, args),
            Command::Report(args) => report::run(place, args),
            Command::Post(args) => post::run(place, args),
            Command::Shorten(args) => shorten::run(place, args),
            Command::Watch(args) => watch::run(place, args),
            Command::Run(args) => run::run(place, args),
            Command::Add(args) => add::run(place, args),
            Command::Versions(args) => versions::run(place, args),
            Command::Restore(args) => restore::run(place, args),
            Command::Diff(args) => diff::run(place, args),
            Command::Show(args) => show::run(place, args),
            Command::Expr(args) => expr::run(args),
            Command::Init(args) => init::run(place, args),
            Command::New(args) => new::run(place, args),
            Command::Import(args) => import::run(place, args),
            Command::Clean(args) => clean::run(place, args),
            Command::Editor(args) => editor::run(place, args),
            Command::Completions(args) => completions::run(place, args),
        }
    }
}
