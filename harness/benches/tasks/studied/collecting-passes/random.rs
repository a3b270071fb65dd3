pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let n = match pick(5) {
        0 => 1 + pick(4),
        1 => 30,
        _ => 1 + pick(30),
    };
    let mut cards: Vec<u64> = (1..=n).collect();
    if pick(2) == 0 {
        cards.reverse();
    }
    let swaps = if pick(3) == 0 { pick(3) } else { 3 * n };
    for _ in 0..swaps {
        cards.swap(pick(n) as usize, pick(n) as usize);
    }
    format!("{cards:?}\n")
}
