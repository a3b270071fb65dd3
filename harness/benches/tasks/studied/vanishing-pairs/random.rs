pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 40,
        _ => 1 + pick(40),
    } as usize;
    let kinds = if pick(2) == 0 { 1 + pick(4) } else { 26 };
    let first = pick(26);
    let pairs = pick(5);
    let mut text = String::new();
    while text.len() < length {
        let letter = (b'a' + ((first + pick(kinds)) % 26) as u8) as char;
        let at = pick(text.len() as u64 + 1) as usize;
        text.insert(at, letter);
        if text.len() < length && pick(4) < pairs {
            text.insert(at, letter);
        }
    }
    format!("{text}\n")
}
