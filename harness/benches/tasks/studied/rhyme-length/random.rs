pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => pick(4),
        1 => 20,
        _ => pick(21),
    };
    let kinds = [1, 2, 3, 26, 26, 26][pick(6) as usize];
    let shared = if pick(6) == 0 { length } else { pick(length + 1) };
    let mut lengths = [length, if pick(3) == 0 { length } else { shared + pick(21 - shared) }];
    lengths.swap(0, pick(2) as usize);
    let mut letters = |count| (0..count).map(|_| (b'a' + pick(kinds) as u8) as char).collect::<String>();
    let ending = letters(shared);
    let [first, second] = lengths.map(|total| letters(total - shared) + &ending);
    format!("{first:?}, {second:?}\n")
}
