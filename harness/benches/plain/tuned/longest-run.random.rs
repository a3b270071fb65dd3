//! One line of printable ASCII, made of runs, that does not end in a space.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (first, choices) = [(b'a', 2), (b'a', 26), (b' ', 3), (b' ', 95)][pick(4) as usize];
    let longest = [1, 3, 3, 6, 15, 40][pick(6) as usize];
    let mut line = String::new();
    for _ in 0..1 + pick(12) {
        let character = (first + pick(choices) as u8) as char;
        line.extend((0..1 + pick(longest)).map(|_| character));
    }
    if line.ends_with(' ') {
        line.push('a');
    }
    line + "\n"
}
