pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => pick(4),
        1 => 30,
        _ => pick(31),
    };
    let favourite = pick(4);
    let spread = [1, 2, 3, 4, 4, 4][pick(6) as usize];
    let blocks: Vec<u64> = (0..length).map(|_| (favourite + pick(spread)) % 4).collect();
    format!("{blocks:?}\n")
}
