pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let n = match pick(8) {
        0 => pick(12),
        1 => 40000 - pick(3),
        2 => pick(1000),
        3 => 100 * pick(401),
        _ => pick(40001),
    };
    format!("{n}\n")
}
