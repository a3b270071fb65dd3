pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 20,
        _ => 1 + pick(20),
    };
    let kinds = if pick(2) == 0 { 1 + pick(5) } else { 26 };
    let first = pick(26);
    let a: Vec<u64> = (0..length).map(|_| (first + pick(kinds)) % 26).collect();
    let mut key: Vec<u64> = (0..26).collect();
    for i in 1..26 {
        key.swap(i, pick(i as u64 + 1) as usize);
    }
    let mut b: Vec<u64> = a.iter().map(|&letter| key[letter as usize]).collect();
    let (i, j) = (pick(length) as usize, pick(length) as usize);
    match pick(6) {
        0 => b[i] = pick(26),
        1 => b.swap(i, j),
        2 => {
            let (from, to) = (b[i], b[j]);
            b = b.iter().map(|&letter| if letter == from { to } else { letter }).collect();
        }
        3 => b = (0..length).map(|_| pick(kinds)).collect(),
        _ => {}
    }
    let word = |letters: &[u64]| letters.iter().map(|&letter| (b'a' + letter as u8) as char).collect::<String>();
    let (a, b) = if pick(2) == 0 { (a, b) } else { (b, a) };
    format!("{:?}, {:?}\n", word(&a), word(&b))
}
