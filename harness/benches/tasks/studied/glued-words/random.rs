pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let letters = [2, 4, 26][pick(3) as usize];
    let first = pick(27 - letters);
    let words: Vec<String> = (0..=pick(8))
        .map(|_| (0..=pick(8)).map(|_| (b'a' + (first + pick(letters)) as u8) as char).collect())
        .collect();
    words.join(" ") + "\n"
}
