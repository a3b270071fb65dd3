//! The judge alone, which is all that `make check` and `make prove` have to build.
//!
//! It is an example because `cargo install --git` refuses a repository with two binary packages.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Error, bail};
use golf_judge::check::{Depth, Plan, Shard};
use golf_judge::command::{self, Status, console, progress};
use golf_judge::process::Cancel;
use golf_judge::session::Session;
use golf_judge::terminal::{self, RerunHint};
use golf_judge::workspace::{Workspace, parse_duration};

fn main() -> ExitCode {
    command::main(|| {
        let words = Vec::from_iter(std::env::args_os().skip(1).map(|it| it.display().to_string()));
        let proof = |budget| Depth::Proof { budget, shard: Shard::WHOLE };
        let (depth, selectors) = match &words[..] {
            [prove, flag, time, rest @ ..] if prove == "prove" && flag == "--budget" => {
                (proof(Some(parse_duration(time).map_err(Error::msg)?)), rest)
            }
            [prove, rest @ ..] if prove == "prove" => (proof(None), rest),
            [check, rest @ ..] if check == "check" => (Depth::Samples, rest),
            _ => bail!("this only checks and proves; `make golf` builds every command"),
        };
        let workspace = Workspace::find(Path::new("."))?;
        let selection = workspace.select(selectors);
        selection.ensure_some()?;
        let session = Session::open(workspace, Cancel::on_signals()?, progress::update)?;
        let report = match depth {
            Depth::Samples => session.check(&selection, Plan::default())?,
            proof => session.prove(&selection, Plan::to(proof), false)?,
        };
        console::out(&terminal::report(&report, &RerunHint::default()))?;
        Status::of(report)
    })
}
