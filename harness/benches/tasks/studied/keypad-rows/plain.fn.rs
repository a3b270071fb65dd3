fn row(digit: char) -> u32 {
    match digit {
        '1'..='3' => 0,
        '4'..='6' => 1,
        '7'..='9' => 2,
        _ => 3,
    }
}

fn f(number: &str) -> usize {
    let rows: Vec<u32> = number.chars().map(row).collect();
    rows.windows(2).filter(|pair| pair[0] != pair[1]).count()
}
