pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let teams = match pick(6) {
        0 => 2 + pick(30),
        1 => 1_000_000 - pick(3),
        2 => (4 << pick(18)) + pick(5) - 2,
        3 => 2 + pick(2000),
        _ => 2 + pick(999_999),
    };
    format!("{teams}\n")
}
