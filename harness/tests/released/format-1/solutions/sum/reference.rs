//! The readable answer. It gives the expected output of each generated input, and refuses an
//! illegal input with a non-zero status.

use std::io;

fn main() -> Result<(), String> {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string())?;
    let (a, b) = input.trim_end().split_once(' ').ok_or("expected two numbers on one line")?;
    println!("{}", number(a)? + number(b)?);
    Ok(())
}

fn number(word: &str) -> Result<u8, String> {
    match word.parse() {
        Ok(number @ 0..=99) => Ok(number),
        _ => Err(format!("`{word}` is not a number from 0 to 99")),
    }
}
