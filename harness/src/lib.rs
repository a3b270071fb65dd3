//! The `golf` command.

pub mod expr;
pub mod shorten;
pub mod syntax;

/// Runs `golf` on the process's arguments and returns its exit status.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(2)
}
