//! Lists the non-decreasing strings of d digits, in ascending order.
//!
//! Picture a machine that holds a digit, at first 0, and obeys two commands: *append* the digit to
//! the output, and *increment* it. A program of d appends and nine increments writes a
//! non-decreasing string, and each such string has exactly one program:
//!
//! ```text
//! A I I A A I I I I I I I   writes 022
//! ```
//!
//! Where two programs first differ, the one that appends writes the smaller digit. So with append
//! ordered before increment, stepping through the permutations of the commands in dictionary order
//! yields every string once, already sorted. There are C(d+9, 9) of them.

use std::io;
use std::ops::RangeInclusive;
use std::process::ExitCode;

const LENGTHS: RangeInclusive<usize> = 1..=12;

/// Enough to take the digit from 0 to 9.
const INCREMENTS: usize = 9;

/// The order of the variants is what sorts the output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Command {
    Append,
    Increment,
}

fn main() -> ExitCode {
    let length = io::read_to_string(io::stdin())
        .map_err(|error| format!("cannot read the input: {error}"))
        .and_then(|input| parse_length(&input));
    match length {
        Ok(length) => {
            print!("{}", listing(length));
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

/// Accepts only the plain spelling: answers read raw bytes, so `03` and `+3` are other inputs.
fn parse_length(input: &str) -> Result<usize, String> {
    LENGTHS.into_iter().find(|length| input == format!("{length}\n")).ok_or_else(|| {
        let (shortest, longest) = LENGTHS.into_inner();
        format!("expected a length from {shortest} to {longest} and a newline, found {input:?}")
    })
}

/// Every non-decreasing string of `length` digits, one a line.
fn listing(length: usize) -> String {
    let mut program =
        [vec![Command::Append; length], vec![Command::Increment; INCREMENTS]].concat();
    let mut output = String::new();
    loop {
        run(&program, &mut output);
        output.push('\n');
        if !next_permutation(&mut program) {
            return output;
        }
    }
}

fn run(program: &[Command], output: &mut String) {
    let mut digit = b'0';
    for command in program {
        match command {
            Command::Append => output.push(char::from(digit)),
            Command::Increment => digit += 1,
        }
    }
}

/// Steps to the next arrangement in dictionary order, or returns false at the last one.
fn next_permutation<T: Ord>(items: &mut [T]) -> bool {
    // The tail after the last rise is in its final order, so the item before it has to grow.
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    let larger = items[pivot + 1..].partition_point(|item| *item > items[pivot]);
    items.swap(pivot, pivot + larger);
    items[pivot + 1..].reverse();
    true
}

#[cfg(test)]
mod tests {
    use super::Command::{Append, Increment};
    use super::*;

    const LINE_COUNTS: [usize; 12] =
        [10, 55, 220, 715, 2_002, 5_005, 11_440, 24_310, 48_620, 92_378, 167_960, 293_930];

    #[test]
    fn a_program_writes_its_digits() {
        let mut output = String::new();
        run(&[Append, Increment, Increment, Append, Append, Increment], &mut output);
        assert_eq!(output, "022");
    }

    #[test]
    fn permutations_come_in_order_without_repeats() {
        let mut word = *b"aabc";
        let mut seen = vec![word];
        while next_permutation(&mut word) {
            seen.push(word);
        }
        assert_eq!(seen.len(), 12);
        assert!(seen.is_sorted_by(|earlier, later| earlier < later));
        assert_eq!(&word, b"cbaa");
    }

    #[test]
    fn short_listings_match_a_filter_over_all_numbers() {
        for length in 1..=5 {
            let filtered: String = (0..10_usize.pow(length as u32))
                .map(|number| format!("{number:0length$}\n"))
                .filter(|line| line.trim_end().bytes().is_sorted())
                .collect();
            assert_eq!(listing(length), filtered);
        }
    }

    /// Counts without listing: a string may grow by any digit that is at least its last.
    #[test]
    fn counting_by_last_digit_gives_the_stated_counts() {
        let mut ending_in = [1_usize; 10];
        for count in LINE_COUNTS {
            assert_eq!(ending_in.iter().sum::<usize>(), count);
            ending_in = std::array::from_fn(|digit| ending_in[..=digit].iter().sum());
        }
    }

    /// Legal lines, strictly ascending and as many as exist, can only be the right listing.
    #[test]
    fn every_listing_is_legal_ascending_and_complete() {
        for (length, count) in LENGTHS.zip(LINE_COUNTS) {
            let listing = listing(length);
            assert_eq!(listing.lines().count(), count);
            assert!(listing.lines().is_sorted_by(|earlier, later| earlier < later));
            for line in listing.lines() {
                assert_eq!(line.len(), length);
                assert!(line.bytes().all(|byte| byte.is_ascii_digit()));
                assert!(line.bytes().is_sorted());
            }
        }
    }

    #[test]
    fn only_plain_lengths_in_range_are_accepted() {
        assert_eq!(parse_length("1\n"), Ok(1));
        assert_eq!(parse_length("12\n"), Ok(12));
        for input in ["", "\n", "0\n", "13\n", "-1\n", "+3\n", "03\n", " 3\n", "3", "3 4\n"] {
            let message = parse_length(input).unwrap_err();
            assert!(message.contains("from 1 to 12"), "{message}");
        }
    }
}
