pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let number = |pick: &mut dyn FnMut(u64) -> u64| match pick(8) {
        0 => pick(3),
        1 => 10u64.pow(1 + pick(9) as u32) - 1 - pick(2),
        2 | 3 => pick(1_000_000_000),
        _ => {
            let limit = 10u64.pow(1 + pick(9) as u32);
            pick(limit)
        }
    };
    let a = number(pick);
    let b = number(pick);
    format!("{a}, {b}\n")
}
