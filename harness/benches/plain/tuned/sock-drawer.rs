use std::collections::BTreeSet;
use std::collections::HashMap;
use std::io;

fn main() {
    let mut input = String::new();
    io::stdin().read_line(&mut input).expect("could not read");

    let mut counts: HashMap<String, i32> = HashMap::new();
    for colour in input.split_whitespace() {
        *counts.entry(colour.to_string()).or_insert(0) += 1;
    }

    let mut pairs = 0;
    let mut lonely = BTreeSet::new();
    for (colour, count) in &counts {
        pairs += count / 2;
        if count % 2 != 0 {
            lonely.insert(colour.clone());
        }
    }

    println!("Colours: {}", counts.len());
    println!("Pairs: {}", pairs);
    if lonely.is_empty() {
        println!("Every sock has a partner!");
        return;
    }
    for colour in lonely {
        println!("One {} sock is left over", colour);
    }
}
