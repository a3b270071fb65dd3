fn is_valid(number: &str) -> bool {
    let mut total = 0;
    for (position, c) in number.chars().rev().enumerate() {
        let mut digit = c.to_digit(10).unwrap();
        if position % 2 == 1 {
            digit *= 2;
            if digit > 9 {
                digit -= 9;
            }
        }
        total += digit;
    }
    total % 10 == 0
}
