pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 20,
        _ => 1 + pick(20),
    };
    let style = pick(10);
    let profits: Vec<i64> = (0..length)
        .map(|day| match style {
            0 => 0,
            1 => [-20, 20][pick(2) as usize],
            2 => [20, -20][(2 * day / length) as usize],
            3 | 4 => pick(3) as i64 - 1,
            5 | 6 => pick(11) as i64 - 5,
            _ => pick(41) as i64 - 20,
        })
        .collect();
    format!("{profits:?}\n")
}
