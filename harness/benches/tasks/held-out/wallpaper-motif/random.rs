pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 30,
        _ => 1 + pick(30),
    };
    let kinds = [2, 3, 26][pick(3) as usize];
    let first = pick(26);
    let period = if pick(3) == 0 { length } else { 1 + pick(length) };
    let motif: Vec<u8> = (0..period).map(|_| b'a' + ((first + pick(kinds)) % 26) as u8).collect();
    let mut strip: Vec<u8> = (0..length).map(|index| motif[(index % period) as usize]).collect();
    if pick(4) == 0 {
        strip[pick(length) as usize] = b'a' + ((first + pick(kinds)) % 26) as u8;
    }
    format!("{}\n", String::from_utf8(strip).unwrap())
}
