//! One line of printable ASCII, sometimes with few letters and high counts.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let longest = [10, 60, 60, 400][pick(4) as usize];
    let length = 1 + pick(longest);
    let (first, choices) = match pick(4) {
        0 => (b'a', 26),
        1 => (b'a' + pick(24) as u8, 1 + pick(3)),
        _ => (b' ', 95),
    };
    let line: String = (0..length).map(|_| (first + pick(choices) as u8) as char).collect();
    line + "\n"
}
