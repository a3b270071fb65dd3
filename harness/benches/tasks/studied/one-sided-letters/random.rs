pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let [left, right] = [(); 2].map(|_| {
        let length = match pick(5) {
            0 => 1 + pick(4),
            1 => 30,
            _ => 1 + pick(30),
        };
        let style = pick(6);
        let start = pick(26);
        (0..length)
            .map(|i| match style {
                0 => (b'a' + ((start + i) % 26) as u8) as char,
                1 => ['a', 'z', ' '][pick(3) as usize],
                2 | 3 if pick(5) == 0 => ' ',
                _ => (b'a' + pick(26) as u8) as char,
            })
            .collect::<String>()
    });
    format!("{left:?}, {right:?}\n")
}
