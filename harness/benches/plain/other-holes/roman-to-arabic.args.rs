fn value(symbol: char) -> i32 {
    match symbol {
        'I' => 1,
        'V' => 5,
        'X' => 10,
        'L' => 50,
        'C' => 100,
        'D' => 500,
        'M' => 1000,
        _ => 0,
    }
}

fn main() {
    for numeral in std::env::args().skip(1) {
        let mut total = 0;
        let mut previous = 0;
        for symbol in numeral.chars().rev() {
            let current = value(symbol);
            if current < previous {
                total -= current;
            } else {
                total += current;
            }
            previous = current;
        }
        println!("{}", total);
    }
}
