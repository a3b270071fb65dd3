//! Texts of 1 to 800 bytes: printable ASCII and newlines, ending in neither a space nor a newline.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(7)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(8) {
        0..3 => 1 + pick(34),
        3 => 16 * (1 + pick(8)),
        4..7 => 1 + pick(130),
        _ => 1 + pick(800),
    };
    let mut text: String = (1..length)
        .map(|_| match pick(16) {
            14 => ' ',
            15 => '\n',
            _ => (b' ' + pick(95) as u8) as char,
        })
        .collect();
    text.push((b'!' + pick(94) as u8) as char);
    text
}
