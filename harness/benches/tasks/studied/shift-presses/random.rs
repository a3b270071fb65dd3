pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = 1 + pick(50);
    let (capitals, spaces) = (pick(9), pick(5));
    let character = |_| {
        if pick(8) >= 8 - spaces {
            return ' ';
        }
        let base = if pick(8) >= 8 - capitals { b'A' } else { b'a' };
        (base + pick(26) as u8) as char
    };
    let text: String = (0..length).map(character).collect();
    format!("{text}\n")
}
