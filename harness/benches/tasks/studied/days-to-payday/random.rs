pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let month = pick(12) as usize;
    format!("{}, {}\n", month + 1, 1 + pick(lengths[month]))
}
