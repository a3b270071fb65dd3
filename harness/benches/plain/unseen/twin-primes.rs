fn is_prime(n: u32) -> bool {
    if n < 2 {
        return false;
    }
    let mut factor = 2;
    while factor * factor <= n {
        if n % factor == 0 {
            return false;
        }
        factor += 1;
    }
    true
}

fn main() {
    for low in 1..=500 {
        if is_prime(low) && is_prime(low + 2) {
            println!("{} {}", low, low + 2);
        }
    }
}
