pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 30,
        _ => 1 + pick(30),
    };
    let style = pick(6);
    let mut position = 0;
    let mut word = String::new();
    for _ in 0..length {
        position = match style {
            0 => position + 12 + pick(3),
            1 => position + 25 + pick(3),
            2 => 24 + pick(4),
            _ => pick(26),
        } % 26;
        word.push((b'a' + position as u8) as char);
    }
    format!("{word}\n")
}
