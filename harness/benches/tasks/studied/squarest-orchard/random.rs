pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let n = match pick(8) {
        0 => 1 + pick(12),
        1 => 10000 - pick(30),
        2 => (1 + pick(100)).pow(2),
        3 => (1 + pick(100)) * (1 + pick(100)),
        _ => 1 + pick(10000),
    };
    format!("{n}\n")
}
