//! The readable answer. It gives the expected output of each generated input, and refuses an
//! illegal input with a non-zero status.

use std::io;

fn main() -> Result<(), String> {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    println!("{}", solve(&input)?);
    Ok(())
}

/// The right output, or why the input is illegal.
fn solve(input: &str) -> Result<String, String> {
    if !input.starts_with("TODO") {
        return Err("TODO: write `solve` in reference.rs".into());
    }
    Ok("TODO: replace this with the right output".into())
}
