fn is_prime(n: u32) -> bool {
    n >= 2 && (2..n).all(|divisor| n % divisor != 0)
}

fn main() {
    let mut parts = Vec::new();
    for prime in (2..=1000).filter(|&n| is_prime(n)) {
        let mut exponent = 0;
        let mut rest = 1000;
        while rest > 0 {
            rest /= prime;
            exponent += rest;
        }
        if exponent == 1 {
            parts.push(prime.to_string());
        } else {
            parts.push(format!("{}^{}", prime, exponent));
        }
    }
    println!("{}", parts.join("*"));
}
