fn digits(mut n: u32) -> Vec<u32> {
    let mut digits = Vec::new();
    while n > 0 {
        digits.push(n % 10);
        n /= 10;
    }
    digits
}

fn main() {
    for number in 1..10000 {
        let digits = digits(number);
        let power = digits.len() as u32;
        let total: u32 = digits.iter().map(|d| d.pow(power)).sum();
        if total == number {
            println!("{}", number);
        }
    }
}
