/// The most times that one block is repeated at the end of `terms`.
fn curling_number(terms: &[usize]) -> usize {
    let mut best = 1;
    for size in 1..=terms.len() / 2 {
        let block = &terms[terms.len() - size..];
        let repeats = terms.rchunks(size).take_while(|chunk| *chunk == block).count();
        if repeats > best {
            best = repeats;
        }
    }
    best
}

fn main() {
    let mut terms = Vec::new();
    while terms.len() < 1000 {
        let next = curling_number(&terms);
        println!("{}", next);
        terms.push(next);
    }
}
