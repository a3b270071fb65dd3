const NUMERALS: [(u32, &str); 13] = [
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"),
    (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
];

fn to_roman(mut number: u32) -> String {
    let mut result = String::new();
    for &(value, symbol) in NUMERALS.iter() {
        while number >= value {
            result.push_str(symbol);
            number -= value;
        }
    }
    result
}

fn main() {
    for argument in std::env::args().skip(1) {
        let number: u32 = argument.parse().unwrap();
        println!("{}", to_roman(number));
    }
}
