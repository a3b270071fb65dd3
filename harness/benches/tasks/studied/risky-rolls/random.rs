pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => pick(4),
        1 => 20,
        _ => pick(21),
    };
    let style = pick(6);
    let rolls: Vec<u64> = (0..length)
        .map(|i| match style {
            0 if i == 0 => 5,
            0 => 6,
            1 | 2 => 2 + pick(5),
            _ => 1 + pick(6),
        })
        .collect();
    format!("{rolls:?}\n")
}
