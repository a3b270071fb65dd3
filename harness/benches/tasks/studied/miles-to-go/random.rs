pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 20,
        _ => 1 + pick(20),
    };
    let style = pick(8);
    let legs: Vec<u64> = (0..length)
        .map(|_| match style {
            0 => 99,
            1 => 1 + pick(3),
            2 => 1 + 98 * pick(2),
            _ => 1 + pick(99),
        })
        .collect();
    format!("{legs:?}\n")
}
