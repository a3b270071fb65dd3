pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = pick(61);
    let kinds = 2 + pick(2);
    let text: String = (0..length)
        .map(|_| match pick(kinds) {
            0 => (b'a' + pick(26) as u8) as char,
            1 => (b'A' + pick(26) as u8) as char,
            _ => ' ',
        })
        .collect();
    format!("{text}\n")
}
