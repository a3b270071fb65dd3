//! 1 to 50 commands with a little noise, often running into the roof or the basement.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let alphabet = ["UDGO", "UUUUUUDO", "UUUUUUUUUUUDOG", "DDDUO", "UUDDGO -x7"][pick(5) as usize].as_bytes();
    let line: String = (0..1 + pick(50)).map(|_| alphabet[pick(alphabet.len() as u64) as usize] as char).collect();
    line + "\n"
}
