pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let n = match pick(10) {
        0 => 1 + pick(3),
        1 => 9 * (1 + pick(11)),
        _ => 1 + pick(99),
    };
    format!("{n}\n")
}
