pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let end = |pick: &mut dyn FnMut(u64) -> u64| match pick(6) {
        0 => pick(12),
        1 => 300 - pick(12),
        _ => pick(301),
    };
    let a = end(pick);
    let b = if pick(3) == 0 { (a + pick(12)).min(300) } else { end(pick) };
    format!("{}, {}\n", a.min(b), a.max(b))
}
