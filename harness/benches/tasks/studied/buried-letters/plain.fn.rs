fn f(text: &str) -> u32 {
    let mut depth = 0;
    let mut score = 0;
    for c in text.chars() {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => score += depth,
        }
    }
    score
}
