fn is_prime(n: u32) -> bool {
    if n < 2 {
        return false;
    }
    for divisor in 2..n {
        if n % divisor == 0 {
            return false;
        }
    }
    true
}

fn main() {
    for number in 0..=50u32 {
        if is_prime(number.count_ones()) {
            println!("{}", number);
        }
    }
}
