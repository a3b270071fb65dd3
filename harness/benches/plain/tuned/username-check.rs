use std::fmt::{self, Display, Formatter};
use std::io::{self, BufRead};

const MIN_LENGTH: usize = 3;
const MAX_LENGTH: usize = 12;
const RESERVED: &[&str] = &["admin", "guest", "help"];

#[derive(Debug, PartialEq, Eq)]
enum Rejection {
    Length(usize),
    Character(char),
    Reserved,
}

impl Display for Rejection {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Rejection::Length(length) => write!(f, "length {length} is outside {MIN_LENGTH}-{MAX_LENGTH}"),
            Rejection::Character(c) => write!(f, "'{c}' is not allowed"),
            Rejection::Reserved => f.write_str("name is reserved"),
        }
    }
}

fn check_characters(name: &str) -> Result<(), Rejection> {
    name.chars()
        .find(|&c| !c.is_ascii_alphanumeric() && c != '_')
        .map_or(Ok(()), |c| Err(Rejection::Character(c)))
}

fn normalize(name: &str) -> Result<String, Rejection> {
    if !(MIN_LENGTH..=MAX_LENGTH).contains(&name.len()) {
        return Err(Rejection::Length(name.len()));
    }
    check_characters(name)?;
    let lowered = name.to_ascii_lowercase();
    if RESERVED.contains(&lowered.as_str()) {
        return Err(Rejection::Reserved);
    }
    Ok(lowered)
}

fn main() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    match normalize(line.trim()) {
        Ok(name) => println!("welcome, @{name}"),
        Err(reason) => println!("rejected: {reason}"),
    }
    Ok(())
}
