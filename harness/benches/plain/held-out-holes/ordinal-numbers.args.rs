fn main() {
    for argument in std::env::args().skip(1) {
        let number: u32 = argument.parse().unwrap();
        let suffix = if (11..=13).contains(&(number % 100)) {
            "th"
        } else {
            match number % 10 {
                1 => "st",
                2 => "nd",
                3 => "rd",
                _ => "th",
            }
        };
        println!("{}{}", number, suffix);
    }
}
