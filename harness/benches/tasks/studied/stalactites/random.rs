pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (count, choices) = (1 + pick(15), [2, 8, 8, 8][pick(4) as usize]);
    let lengths: Vec<u64> = (0..count).map(|_| 2 + pick(choices)).collect();
    format!("{lengths:?}\n")
}
