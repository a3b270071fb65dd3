use std::collections::HashMap;
use std::io;

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let mut uses = HashMap::new();
    let mut sign = String::new();
    for letter in line.trim_end().chars() {
        let count = uses.entry(letter).or_insert(0);
        *count += 1;
        if letter != ' ' && *count > 2 {
            sign.push('_');
        } else {
            sign.push(letter);
        }
    }
    println!("{}", sign);
}
