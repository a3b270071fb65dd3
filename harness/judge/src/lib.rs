//! Says whether golfed Rust programs are right, and ranks those that are. It reads a workspace,
//! builds each answer in a sandbox, runs it on the stored cases and on generated inputs, and gives a
//! [`report::Report`]. Start at [`check::check_puzzle`]; `docs/architecture.md` has the map.

// What users keep.
pub mod workspace;

// From a puzzle and its answers to a report.
pub mod check;
pub mod report;
pub mod session;

// The parts of that, for those who run programs of their own.
pub mod build;
pub mod case;
pub mod exec;
pub mod inputs;
pub mod process;
pub mod tools;
pub mod verdict;

// What every command shares.
pub mod command;
pub mod problem;
pub mod terminal;
pub mod tokens;
pub mod visible;

mod cache;
mod derive;
pub mod pool;
mod puzzle_code;
pub mod signature;
pub mod value;
