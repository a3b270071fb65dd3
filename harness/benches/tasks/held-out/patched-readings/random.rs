pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 25,
        _ => 1 + pick(25),
    };
    let missing = pick(6);
    let span = [3, 99, 99][pick(3) as usize];
    let readings: Vec<u64> = (0..length)
        .map(|index| {
            if index > 0 && index + 1 < length && pick(5) < missing {
                return 0;
            }
            match pick(10) {
                0 => 1,
                1 => 99,
                _ => 1 + pick(span),
            }
        })
        .collect();
    format!("{readings:?}\n")
}
