fn is_prime(n: u32) -> bool {
    n >= 2 && (2..n).take_while(|d| d * d <= n).all(|d| n % d != 0)
}

fn reversed(n: u32) -> u32 {
    n.to_string().chars().rev().collect::<String>().parse().unwrap()
}

fn main() {
    for number in 1..=900 {
        let mirror = reversed(number);
        if mirror >= number && is_prime(number) && is_prime(mirror) {
            println!("{}", number);
        }
    }
}
