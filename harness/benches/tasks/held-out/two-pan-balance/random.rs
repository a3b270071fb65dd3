pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let count = if pick(3) == 0 { 6 } else { 1 + pick(6) };
    let style = pick(8);
    let weights: Vec<i64> = (0..count)
        .map(|_| match style {
            0 => 30,
            1 => [1, 30][pick(2) as usize],
            2 => 1 + pick(5) as i64,
            _ => 1 + pick(30) as i64,
        })
        .collect();
    let total: i64 = weights.iter().sum();
    let parcel = match pick(8) {
        0 => total + pick(3) as i64 - 1,
        1 | 2 => 1 + pick(180) as i64,
        3 | 4 => weights.iter().map(|weight| weight * (pick(3) as i64 - 1)).sum::<i64>().abs(),
        _ => 1 + pick(total as u64) as i64,
    };
    format!("{weights:?}, {}\n", parcel.clamp(1, 180))
}
