pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let n = match pick(8) {
        0 => pick(12),
        1 => 999 - pick(3),
        2 => 100 * pick(10),
        _ => pick(1000),
    };
    format!("{n}\n")
}
