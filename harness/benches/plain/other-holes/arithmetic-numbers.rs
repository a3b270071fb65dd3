fn main() {
    for number in 1..=10000u32 {
        let divisors: Vec<u32> = (1..=number).filter(|d| number % d == 0).collect();
        let sum: u32 = divisors.iter().sum();
        if sum % divisors.len() as u32 == 0 {
            println!("{}", number);
        }
    }
}
