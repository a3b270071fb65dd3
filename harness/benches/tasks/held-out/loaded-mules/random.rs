pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 20,
        _ => 1 + pick(20),
    };
    let style = pick(6);
    let sacks: Vec<u64> = (0..length)
        .map(|_| match style {
            0 => 1 + pick(3),
            1 => [1, 50][pick(2) as usize],
            2 => 50 - pick(2),
            _ => 1 + pick(50),
        })
        .collect();
    let mules = 1 + pick(6);
    format!("{sacks:?}, {mules}\n")
}
