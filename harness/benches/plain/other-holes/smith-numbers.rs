fn digit_sum(mut n: u32) -> u32 {
    let mut sum = 0;
    while n > 0 {
        sum += n % 10;
        n /= 10;
    }
    sum
}

fn prime_factors(mut n: u32) -> Vec<u32> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while n > 1 {
        if n % divisor == 0 {
            factors.push(divisor);
            n /= divisor;
        } else {
            divisor += 1;
        }
    }
    factors
}

fn main() {
    for number in 2..=10000 {
        let factors = prime_factors(number);
        let total: u32 = factors.iter().map(|&factor| digit_sum(factor)).sum();
        if factors.len() > 1 && total == digit_sum(number) {
            println!("{}", number);
        }
    }
}
