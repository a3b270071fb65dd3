//! 1 to 15 printable ASCII characters without spaces. Often a reserved name in mixed case, or nearly one.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let name: String = if pick(4) == 0 {
        let word = ["admin", "guest", "help", "admin", "guest", "help", "admins", "gues", "elp", "_help"][pick(10) as usize];
        word.chars().map(|c| if pick(3) == 0 { c.to_ascii_uppercase() } else { c }).collect()
    } else {
        let noisy = pick(3) == 0;
        (0..1 + pick(15))
            .map(|_| {
                let classes = [(b'a', 26), (b'a', 26), (b'A', 26), (b'0', 10), (b'_', 1), (b'!', 94), (b'!', 94)];
                let (first, choices) = classes[pick(if noisy { 7 } else { 5 }) as usize];
                (first + pick(choices) as u8) as char
            })
            .collect()
    };
    name + "\n"
}
