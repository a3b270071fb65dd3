fn sum_of_proper_divisors(n: u32) -> u32 {
    let mut sum = 0;
    for divisor in 1..n {
        if n % divisor == 0 {
            sum += divisor;
        }
    }
    sum
}

fn main() {
    for number in 1..=200 {
        if sum_of_proper_divisors(number) > number {
            println!("{}", number);
        }
    }
}
