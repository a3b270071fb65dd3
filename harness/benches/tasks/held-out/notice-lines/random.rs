pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 60,
        _ => 1 + pick(60),
    };
    let width = match pick(8) {
        0 => 1 + pick(2),
        1 => 30,
        2..=4 => 1 + pick(10),
        _ => 1 + pick(30),
    };
    let longest = if pick(2) == 0 { width } else { 1 + pick(width.min(8)) };
    let mut text = String::new();
    while (text.len() as u64) < length {
        let letters = if pick(5) == 0 { longest } else { 1 + pick(longest) };
        for _ in 0..letters {
            text.push((b'a' + pick(26) as u8) as char);
        }
        text.push(' ');
    }
    text.truncate(length as usize);
    format!("{:?}, {width}\n", text.trim_end())
}
