use std::collections::HashMap;

fn main() {
    let mut last_seen: HashMap<usize, usize> = HashMap::new();
    let mut term = 1;
    for position in 0..300 {
        println!("{}", term);
        let next = match last_seen.get(&term) {
            Some(&earlier) => position - earlier,
            None => 0,
        };
        last_seen.insert(term, position);
        term = next;
    }
}
