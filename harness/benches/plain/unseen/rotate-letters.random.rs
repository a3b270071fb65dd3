//! One line of printable ASCII.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = 1 + pick(80);
    let (first, choices) = [(b'a', 26), (b'A', 26), (b' ', 95), (b' ', 95)][pick(4) as usize];
    let line: String = (0..length).map(|_| (first + pick(choices) as u8) as char).collect();
    line + "\n"
}
