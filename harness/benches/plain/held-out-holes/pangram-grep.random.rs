//! Lines of 25 to 80 printable ASCII characters in mixed case: pangrams, and lines that lack a few letters.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(20)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let mut letters: Vec<u8> = (b'a'..=b'z').collect();
    for _ in 0..[0, 0, 0, 1, 1, 2, 5][pick(7) as usize] {
        letters.remove(pick(letters.len() as u64) as usize);
    }
    let others: Vec<u8> = (b'!'..=b'~').filter(|byte| !byte.is_ascii_alphabetic()).collect();
    let length = if pick(4) == 0 { letters.len().max(25) } else { 26 + pick(55) as usize };
    let mut rest = letters.clone();
    while rest.len() < length {
        rest.push(match pick(4) {
            0 | 1 => letters[pick(letters.len() as u64) as usize],
            2 => b' ',
            _ => others[pick(others.len() as u64) as usize],
        });
    }
    let mut line = String::new();
    while !rest.is_empty() {
        let mut byte = rest.remove(pick(rest.len() as u64) as usize);
        if byte == b' ' && (line.is_empty() || rest.is_empty()) {
            byte = b'.';
        }
        line.push(if pick(2) == 0 { byte } else { byte.to_ascii_uppercase() } as char);
    }
    line
}
