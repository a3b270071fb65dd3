fn main() {
    let mut terms: Vec<u64> = vec![0, 0, 1];
    while terms.len() < 35 {
        let n = terms.len();
        terms.push(terms[n - 1] + terms[n - 2] + terms[n - 3]);
    }
    for term in &terms {
        println!("{}", term);
    }
}
