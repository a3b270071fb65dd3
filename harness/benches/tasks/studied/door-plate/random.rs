pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    let mut names = Vec::new();
    for _ in 0..=pick(10) {
        let mut words = Vec::new();
        for _ in 0..=pick(5) {
            let mut word = String::from((b'A' + pick(26) as u8) as char);
            word.extend((0..pick(10)).map(|_| (b'a' + pick(26) as u8) as char));
            words.push(word);
        }
        names.push(words.join(" "));
    }
    names
}
