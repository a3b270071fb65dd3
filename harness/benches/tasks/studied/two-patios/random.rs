pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let n = match pick(10) {
        0 => 1 + pick(12),
        1 => [5525, 8450, 9425, 9800, 9802, 9999, 10000][pick(7) as usize],
        2 => (1 + pick(100)).pow(2),
        3 => 2 * (1 + pick(70)).pow(2),
        4..=6 => ((1 + pick(70)).pow(2) + (1 + pick(99)).pow(2)).min(10000),
        _ => 1 + pick(10000),
    };
    format!("{n}\n")
}
