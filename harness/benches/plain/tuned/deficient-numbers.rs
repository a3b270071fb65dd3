fn aliquot_sum(number: u32) -> u32 {
    let mut total = 0;
    for candidate in 1..number {
        if number % candidate == 0 {
            total += candidate;
        }
    }
    total
}

fn main() {
    for number in 1..=150 {
        if aliquot_sum(number) < number {
            println!("{}", number);
        }
    }
}
