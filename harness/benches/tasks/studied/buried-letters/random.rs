pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = pick(61);
    // Brackets that open at the start give the highest scores.
    let mut depth = if pick(3) == 2 { pick(length / 2 + 1) } else { 0 };
    let mut text = "(".repeat(depth as usize);
    let choices = [3, 6, 40][pick(3) as usize];
    for left in (1..=length - depth).rev() {
        let choice = pick(choices);
        if left == depth || (choice == 2 && depth > 0) {
            text.push(')');
            depth -= 1;
        } else if choice == 1 && left >= depth + 2 {
            text.push('(');
            depth += 1;
        } else {
            text.push((b'a' + pick(26) as u8) as char);
        }
    }
    format!("{text}\n")
}
