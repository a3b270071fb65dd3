pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 30,
        _ => 1 + pick(30),
    };
    let style = pick(8);
    let mut word = String::new();
    for _ in 0..length {
        let pool: &[u8] = match style {
            0 => b"aeiou",
            1 => b"bcdfghjklmnpqrstvwxyz",
            2..=4 if pick(3) == 0 => b"aeiou",
            _ => b"abcdefghijklmnopqrstuvwxyz",
        };
        word.push(pool[pick(pool.len() as u64) as usize] as char);
    }
    format!("{word}\n")
}
