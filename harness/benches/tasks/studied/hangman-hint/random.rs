pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let most = [6, 60, 60][pick(3) as usize];
    let length = 1 + pick(most);
    let word_length = [2, 4, 8, 100][pick(4) as usize];
    let mut phrase = String::new();
    for i in 0..length {
        if i > 0 && i < length - 1 && !phrase.ends_with(' ') && pick(word_length) == 1 {
            phrase.push(' ');
        } else {
            phrase.push((b'a' + pick(26) as u8) as char);
        }
    }
    format!("{phrase}\n")
}
