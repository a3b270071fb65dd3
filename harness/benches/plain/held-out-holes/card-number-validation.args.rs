fn main() {
    for card in std::env::args().skip(1) {
        let digits: Vec<u32> = card.chars().filter_map(|c| c.to_digit(10)).collect();
        let mut sum = 0;
        for (index, &digit) in digits.iter().enumerate() {
            if index % 2 == 0 {
                let doubled = digit * 2;
                sum += if doubled > 9 { doubled - 9 } else { doubled };
            } else {
                sum += digit;
            }
        }
        if sum % 10 == 0 {
            println!("{}", card);
        }
    }
}
