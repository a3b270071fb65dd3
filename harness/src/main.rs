//! The `golf` command: the judge and the two searches, with all that a golfer does around them.
//! That is starting workspaces, importing puzzles, watching, keeping versions and publishing.
//! The command line and its JSON are the project's interface; no crate's items are.

mod app;
mod cli;
mod import;
mod link;
mod render;

fn main() -> std::process::ExitCode {
    cli::main()
}
