pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(10)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = 1 + pick(20);
    let mut letters: Vec<char> = (0..length).map(|_| (b'a' + pick(26) as u8) as char).collect();
    letters[..pick(length + 1) as usize].sort();
    letters.into_iter().collect()
}
