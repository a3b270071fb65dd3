fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn main() {
    for argument in std::env::args().skip(1) {
        let (top, bottom) = argument.split_once('/').unwrap();
        let numerator: u32 = top.parse().unwrap();
        let denominator: u32 = bottom.parse().unwrap();
        let divisor = gcd(numerator, denominator);
        println!("{}/{}", numerator / divisor, denominator / divisor);
    }
}
