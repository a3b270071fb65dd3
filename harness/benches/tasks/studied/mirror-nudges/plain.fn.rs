fn f(n: i32) -> i32 {
    if n < 10 {
        return 0;
    }
    let digits: Vec<char> = n.to_string().chars().collect();
    let length = digits.len();
    let mut total = 0;
    for i in 0..length / 2 {
        let left = digits[i].to_digit(10).unwrap() as i32;
        let right = digits[length - 1 - i].to_digit(10).unwrap() as i32;
        total += (left - right).abs();
    }
    total
}
