pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = 1 + pick(60);
    let (first, letters) = (pick(26), 1 + pick(26));
    let mut line = String::new();
    for index in 0..length {
        let inside = index > 0 && index + 1 < length && !line.ends_with(' ');
        if inside && pick(5) == 4 {
            line.push(' ');
        } else {
            line.push((b'a' + ((first + pick(letters)) % 26) as u8) as char);
        }
    }
    line + "\n"
}
