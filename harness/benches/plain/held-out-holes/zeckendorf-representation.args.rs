fn main() {
    let mut fibonacci: Vec<u64> = vec![1, 2];
    for i in 2..45 {
        fibonacci.push(fibonacci[i - 1] + fibonacci[i - 2]);
    }
    for argument in std::env::args().skip(1) {
        let mut rest: u64 = argument.parse().unwrap();
        let mut terms = Vec::new();
        for &term in fibonacci.iter().rev() {
            if term <= rest {
                terms.push(term.to_string());
                rest -= term;
            }
        }
        println!("{}", terms.join(" + "));
    }
}
