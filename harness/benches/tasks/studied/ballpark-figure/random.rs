pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let unit = 10u64.pow(pick(9) as u32);
    let n = match pick(8) {
        0 => 1 + pick(20),
        1 => 999_999_999 - pick(3),
        2 => (1 + pick(9)) * unit + pick(3) - 1,
        3 | 4 => (1 + pick(9)) * unit + unit / 2 + pick(3) - 1,
        _ => unit + pick(9 * unit),
    };
    format!("{}\n", n.max(1))
}
