pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 12,
        _ => 1 + pick(12),
    };
    let kinds = if pick(2) == 0 { 2 } else { 9 };
    let period = if pick(4) == 0 { 1 + pick(4) } else { length };
    let pattern: Vec<u64> = (0..period).map(|_| 1 + pick(kinds)).collect();
    let first: Vec<u64> = (0..length).map(|i| pattern[(i % period) as usize]).collect();
    let mut second = first.clone();
    second.rotate_left(pick(length) as usize);
    match pick(8) {
        0 => second.reverse(),
        1 => second.swap(pick(length) as usize, pick(length) as usize),
        2 => second[pick(length) as usize] = 1 + pick(9),
        _ => {}
    }
    format!("{first:?}, {second:?}\n")
}
