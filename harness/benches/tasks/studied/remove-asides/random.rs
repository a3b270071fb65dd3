pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = pick(61);
    let openings = [1, 0, 2, 8][pick(4) as usize];
    let (mut text, mut depth) = (String::new(), 0);
    for left in (1..=length).rev() {
        let choice = pick(12);
        if depth == left || depth > 0 && matches!(choice, 1 | 2) {
            depth -= 1;
            text.push(')');
        } else if choice >= 12 - openings && depth + 2 <= left {
            depth += 1;
            text.push('(');
        } else if choice == 3 {
            text.push(' ');
        } else {
            text.push((b'a' + pick(26) as u8) as char);
        }
    }
    format!("{text}\n")
}
