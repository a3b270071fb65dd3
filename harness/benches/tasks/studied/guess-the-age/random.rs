pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 20,
        _ => 1 + pick(20),
    };
    let style = pick(8);
    let mut guesses = Vec::new();
    let mut ages = Vec::new();
    for _ in 0..length {
        let age = if pick(6) == 0 { 1 + 98 * pick(2) } else { 1 + pick(99) } as i64;
        let guess = match style {
            0 => age,
            1 => 100 - age,
            2..=4 if pick(2) == 0 => 1 + pick(99) as i64,
            _ => (age + pick(9) as i64 - 4).clamp(1, 99),
        };
        guesses.push(guess);
        ages.push(age);
    }
    format!("{guesses:?}, {ages:?}\n")
}
