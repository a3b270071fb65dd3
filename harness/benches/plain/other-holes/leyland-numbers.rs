use std::collections::BTreeSet;

const LIMIT: u128 = 100_000_000_000;

fn main() {
    let mut numbers = BTreeSet::new();
    for x in 2..40u32 {
        for y in 2..=x {
            let first = (x as u128).saturating_pow(y);
            let second = (y as u128).saturating_pow(x);
            let sum = first.saturating_add(second);
            if sum <= LIMIT {
                numbers.insert(sum);
            }
        }
    }
    for number in numbers {
        println!("{}", number);
    }
}
