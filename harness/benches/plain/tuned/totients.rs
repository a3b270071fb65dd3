fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn totient(n: u32) -> usize {
    (1..=n).filter(|&k| gcd(n, k) == 1).count()
}

fn main() {
    for n in 1..=100 {
        println!("{}", totient(n));
    }
}
