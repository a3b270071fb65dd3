pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => pick(4),
        1 => 30,
        _ => pick(31),
    };
    let change = [1, 2, 4, 40][pick(4) as usize];
    let kinds = if pick(3) == 0 { 2 } else { 10 };
    let mut colour = pick(10);
    let mut rows = Vec::new();
    for _ in 0..length {
        rows.push(colour);
        if pick(change) == 0 {
            colour = pick(kinds);
        }
    }
    format!("{rows:?}\n")
}
