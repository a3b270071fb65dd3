//! The command line: one short file a command, wiring only.

mod add;
mod check;
mod completions;
mod diff;
mod expr;
mod import;
mod init;
mod new;
mod post;
mod prove;
mod report;
mod restore;
mod run;
mod scores;
mod session;
mod shorten;
mod show;
mod versions;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::report::Report;
use session::Place;

/// Judge, prove, rank and shorten golfed Rust programs
#[derive(Parser)]
#[command(name = "golf", version, after_help = EXAMPLES)]
pub struct Cli {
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
    Completions(completions::Args),
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    Broken = 2,
}

impl Cli {
    pub fn run(self) -> Result<Status> {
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
            Command::Completions(args) => completions::run(args),
        }
    }
}

impl Status {
    /// A report's problems become the command's error.
    fn of(report: Report) -> Result<Self> {
        let status = Self::passed_if(report.solutions().all(|solution| solution.passed()));
        report.problems.into_result().map(|()| status)
    }

    fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}
