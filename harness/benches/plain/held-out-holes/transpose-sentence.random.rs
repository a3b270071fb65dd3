//! Sentences of four to seven lowercase words of 1 to 16 letters, most of them short.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(15)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let mut words = Vec::new();
    for _ in 0..4 + pick(4) {
        let longest = [6, 6, 10, 16][pick(4) as usize];
        let word: String =
            (0..1 + pick(longest)).map(|_| (b'a' + pick(26) as u8) as char).collect();
        words.push(word);
    }
    words.join(" ")
}
