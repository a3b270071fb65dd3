use std::collections::BTreeMap;
use std::io::{self, BufRead};

fn main() {
    let stdin = io::stdin();
    for line in stdin.lock().lines() {
        let line = line.unwrap();
        let mut counts = BTreeMap::new();
        for letter in line.chars() {
            if letter.is_ascii_lowercase() {
                *counts.entry(letter).or_insert(0) += 1;
            }
        }
        for (letter, count) in &counts {
            println!("{}: {}", letter, count);
        }
    }
}
