pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let most_distance = [3, 20, 100][pick(3) as usize];
    let distance = if pick(10) == 9 { 100 } else { 1 + pick(most_distance) };
    let span = [10, 100, 1000, 1000][pick(4) as usize];
    let start = pick(1001 - span);
    let mut tents: Vec<u64> = Vec::new();
    for i in 0..pick(21) {
        let position = match pick(12) {
            // At the limit from an earlier tent, or one off it.
            0 | 1 if i > 0 => (tents[pick(i) as usize] + distance + pick(3) - 1).min(1000),
            2 => 1000 * pick(2),
            _ => start + pick(span + 1),
        };
        tents.push(position);
    }
    format!("{tents:?}, {distance}\n")
}
