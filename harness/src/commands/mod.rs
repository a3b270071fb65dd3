//! The command line: one short file a command, wiring only.

mod check;
mod prove;
mod session;
mod shorten;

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
    Shorten(shorten::Args),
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
            Command::Shorten(args) => shorten::run(place, args),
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
