pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let count = 2 + 2 * pick(6);
    let (choices, step) = [(4, 1), (99, 1), (2, 98)][pick(3) as usize];
    let weights: Vec<u64> = (0..count).map(|_| 1 + step * pick(choices)).collect();
    format!("{weights:?}\n")
}
