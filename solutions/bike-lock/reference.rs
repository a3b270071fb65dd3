//! Bike lock: turn each wheel in order, the shorter way round, and print every state.
//!
//! A wheel is a circle of ten digits, so all its arithmetic is modulo ten. Turning up, the goal is
//! `(goal - digit) mod 10` clicks away; turning down, it is ten minus that. Up is therefore the
//! shorter way when that count is under five, and at exactly five either will do: this program
//! turns up. A click only brings the goal nearer, so asking again after each one is safe.

use std::io::{self, Read};
use std::process::ExitCode;

const WHEELS: usize = 3;
const DIGITS: u8 = 10;

/// The digit that each wheel shows.
type Combination = [u8; WHEELS];

fn main() -> ExitCode {
    match read_input().and_then(|input| parse(&input)) {
        Ok((locked, unlocked)) => {
            print!("{}", render(&states(locked, unlocked)));
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("illegal input: {reason}; write one line such as `999 001`");
            ExitCode::FAILURE
        }
    }
}

/// Every state on the way from `locked` to `unlocked`, both included.
fn states(locked: Combination, unlocked: Combination) -> Vec<Combination> {
    let mut state = locked;
    let mut states = vec![state];
    for wheel in 0..WHEELS {
        while state[wheel] != unlocked[wheel] {
            state[wheel] = click_toward(state[wheel], unlocked[wheel]);
            states.push(state);
        }
    }
    states
}

/// The neighbour of `digit` on the shorter way to `goal`.
fn click_toward(digit: u8, goal: u8) -> u8 {
    let clicks_up = (goal + DIGITS - digit) % DIGITS;
    if clicks_up <= DIGITS / 2 { (digit + 1) % DIGITS } else { (digit + DIGITS - 1) % DIGITS }
}

fn render(states: &[Combination]) -> String {
    let mut text = String::with_capacity(states.len() * (WHEELS + 1));
    for state in states {
        text.extend(state.map(|digit| char::from(b'0' + digit)));
        text.push('\n');
    }
    text
}

fn read_input() -> Result<String, String> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).map_err(|error| error.to_string())?;
    Ok(input)
}

/// The locked and the unlocked combination, or why the input is illegal.
fn parse(input: &str) -> Result<(Combination, Combination), String> {
    let line = input.strip_suffix('\n').unwrap_or(input);
    let (locked, unlocked) =
        line.split_once(' ').ok_or("expected two combinations with a space between them")?;
    let (locked, unlocked) = (parse_combination(locked)?, parse_combination(unlocked)?);
    if locked == unlocked {
        return Err("the two combinations must differ".into());
    }
    Ok((locked, unlocked))
}

fn parse_combination(word: &str) -> Result<Combination, String> {
    match Combination::try_from(word.as_bytes()) {
        Ok(bytes) if bytes.iter().all(u8::is_ascii_digit) => Ok(bytes.map(|byte| byte - b'0')),
        _ => Err(format!("{word:?} is not three digits (leading zeros are kept)")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(input: &str) -> String {
        let (locked, unlocked) = parse(input).unwrap();
        render(&states(locked, unlocked)).replace('\n', " ")
    }

    #[test]
    fn solves_the_examples() {
        assert_eq!(solve("999 001\n"), "999 099 009 000 001 ");
        assert_eq!(solve("000 292\n"), "000 100 200 290 291 292 ");
        assert_eq!(solve("999 121\n"), "999 099 199 109 119 129 120 121 ");
    }

    #[test]
    fn a_tie_turns_up() {
        assert_eq!(solve("007 002\n"), "007 008 009 000 001 002 ");
    }

    #[test]
    fn every_turn_is_a_shortest_walk_round_the_circle() {
        let distance = |a: u8, b: u8| a.abs_diff(b).min(DIGITS - a.abs_diff(b));
        for digit in 0..DIGITS {
            for goal in (0..DIGITS).filter(|&goal| goal != digit) {
                let next = click_toward(digit, goal);
                assert_eq!(distance(digit, next), 1);
                assert_eq!(distance(next, goal), distance(digit, goal) - 1);
            }
        }
    }

    #[test]
    fn refuses_illegal_input_and_says_why() {
        for (input, reason) in [
            ("1 212\n", "\"1\" is not three digits"),
            ("123 123\n", "must differ"),
            ("123\n", "two combinations"),
            ("", "two combinations"),
            ("+12 345\n", "not three digits"),
            ("123 4567\n", "not three digits"),
            ("123  456\n", "not three digits"),
            ("123 456 789\n", "not three digits"),
            ("1é 456\n", "not three digits"),
        ] {
            assert!(parse(input).unwrap_err().contains(reason), "{input:?}");
        }
    }
}
