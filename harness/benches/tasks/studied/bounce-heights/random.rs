pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let height = match pick(8) {
        0 => pick(4),
        1 | 2 => pick(201),
        3 => 10000,
        _ => pick(10001),
    };
    let percent = match pick(8) {
        0 => 1,
        1 => 95,
        _ => 1 + pick(95),
    };
    format!("{height}, {percent}\n")
}
