pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..=pick(10)).map(|_| format!("{}{}", (b'a' + pick(8) as u8) as char, 1 + pick(8))).collect()
}
