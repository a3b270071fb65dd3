pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 10,
        _ => 1 + pick(10),
    };
    let span = [1, 2, 4, 24, 24, 24][pick(6) as usize];
    let low = if pick(2) == 0 { 0 } else { 24 - span };
    let longest = [1, 4, 24][pick(3) as usize];
    let visits: Vec<[u64; 2]> = (0..length)
        .map(|_| {
            if pick(30) == 0 {
                return [0, 24];
            }
            let arrival = low + pick(span);
            [arrival, arrival + 1 + pick(longest.min(low + span - arrival))]
        })
        .collect();
    format!("{visits:?}\n")
}
