//! Stands in for each command that a first `make check` leaves out, to be done sooner.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};

use super::flags::Place;
use super::{Status, console};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, hide = true)]
    _all: Vec<OsString>,
}

/// Becomes `cargo run`, which builds the whole optimised golf and gives it this command line.
pub fn run(_: &Place, _: Args) -> Result<Status> {
    console::notes(["this command needs the whole of golf, which takes a few minutes to build"]);
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let error = Command::new(env!("CARGO"))
        .args(["run", "--release", "--locked", "--manifest-path", manifest, "--"])
        .args(std::env::args_os().skip(1))
        .exec();
    Err(error).context("cannot start cargo; run `make golf` in golf's repository")
}
