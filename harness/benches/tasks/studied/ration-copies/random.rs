pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 30,
        _ => 1 + pick(30),
    };
    let kinds = if pick(4) == 0 { 1 + pick(30) } else { 1 + pick(4) };
    let pool: Vec<u64> = (0..kinds)
        .map(|_| match pick(8) {
            0 => 0,
            1 => 98,
            _ => pick(99),
        })
        .collect();
    let values: Vec<u64> = (0..length).map(|_| pool[pick(kinds) as usize]).collect();
    let limit = if pick(2) == 0 { 1 + pick(3) } else { 1 + pick(9) };
    format!("{values:?}, {limit}\n")
}
