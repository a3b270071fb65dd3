//! The command line: flags, signals and printing, one short file a command.

mod add;
mod check;
mod clean;
#[cfg_attr(not(feature = "all-commands"), path = "deferred.rs")]
mod completions;
mod console;
mod diff;
#[cfg_attr(not(feature = "all-commands"), path = "deferred.rs")]
mod expr;
mod flags;
#[cfg_attr(not(feature = "all-commands"), path = "deferred.rs")]
mod import;
mod init;
mod new;
mod post;
mod progress;
mod prove;
#[cfg_attr(not(feature = "all-commands"), path = "deferred.rs")]
mod report;
mod restore;
mod run;
mod scores;
#[cfg_attr(not(feature = "all-commands"), path = "deferred.rs")]
mod shorten;
mod show;
mod status;
mod versions;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::problem::Problems;
use crate::process::{self, Interrupted};
use crate::render;
use flags::Place;
use status::Status;

/// Judge, prove, rank and shorten golfed Rust programs
#[derive(Parser)]
#[command(name = "golf", version, after_help = EXAMPLES)]
struct Cli {
    /// Look for the workspace from DIR upward, not from the working directory
    #[arg(short = 'C', value_name = "DIR", global = true)]
    directory: Option<PathBuf>,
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

// A command that may be deferred has its summary here, so that every build can show it.
#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Prove(prove::Args),
    Scores(scores::Args),
    /// Write the leaderboard as one HTML file
    Report(report::Args),
    Post(post::Args),
    /// Search for a shorter source that passes, and print it
    Shorten(shorten::Args),
    Watch(watch::Args),
    Run(run::Args),
    Add(add::Args),
    Versions(versions::Args),
    Restore(restore::Args),
    Diff(diff::Args),
    Show(show::Args),
    /// Find the shortest expressions that give a goal
    Expr(expr::Args),
    Init(init::Args),
    New(new::Args),
    /// Make puzzles from code.golf, Kattis, an oj folder or Competitive Companion
    Import(import::Args),
    Clean(clean::Args),
    /// Print a script that completes commands, options, puzzles and answers in a shell
    Completions(completions::Args),
}

/// Runs `golf` on the process's arguments and returns its exit status.
pub fn main() -> ExitCode {
    let result = Cli::parse().run();
    progress::clear();
    if let Some(interrupted) = result.as_ref().err().and_then(|it| it.downcast_ref::<Interrupted>())
    {
        console::err("\ninterrupted; the same command goes on from here\n");
        interrupted.pass_on();
    }
    let status = result.unwrap_or_else(|error| {
        Problems::from(error).iter().for_each(|problem| console::err(&render::problem(problem)));
        Status::Broken
    });
    ExitCode::from(status as u8)
}

impl Cli {
    fn run(self) -> Result<Status> {
        console::start_log()?;
        let _reaper = process::Reaper::start().context("cannot start a process")?;
        let place = &Place::new(self.directory);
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
            Command::Expr(args) => expr::run(place, args),
            Command::Init(args) => init::run(place, args),
            Command::New(args) => new::run(place, args),
            Command::Import(args) => import::run(place, args),
            Command::Clean(args) => clean::run(place, args),
            Command::Completions(args) => completions::run(place, args),
        }
    }
}
