pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let letter = |pick: &mut dyn FnMut(u64) -> u64| (b'a' + pick(26) as u8) as char;
    let most = [3, 20][pick(2) as usize];
    let word: Vec<char> = (0..pick(most + 1)).map(|_| letter(pick)).collect();
    let mut copies = [word.clone(), word];
    let changed = &mut copies[pick(2) as usize];
    let length = changed.len() as u64;
    match pick(8) {
        0..=2 if length > 0 => changed[pick(length) as usize] = letter(pick),
        3 if length > 0 => changed.truncate(pick(length) as usize),
        4 if length < 20 => changed.insert(pick(length + 1) as usize, letter(pick)),
        5 => *changed = (0..pick(most + 1)).map(|_| letter(pick)).collect(),
        _ => {}
    }
    let [first, second] = copies.map(|copy| {
        let smudges = [0, 1, 1, 4, 8][pick(5) as usize];
        copy.iter().map(|&c| if pick(8) < smudges { '?' } else { c }).collect::<String>()
    });
    format!("{first:?}, {second:?}\n")
}
