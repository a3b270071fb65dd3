pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let most_capacity = [3, 20, 100][pick(3) as usize];
    let capacity = if pick(10) == 9 { 100 } else { 1 + pick(most_capacity) };
    let most = [capacity, 2 * capacity, 200][pick(3) as usize];
    let sparse = pick(3) == 2;
    let poured: Vec<u64> = (0..pick(21))
        .map(|_| match pick(8) {
            0..=4 if sparse => 0,
            7 => most,
            _ => pick(most + 1),
        })
        .collect();
    format!("{poured:?}, {capacity}\n")
}
