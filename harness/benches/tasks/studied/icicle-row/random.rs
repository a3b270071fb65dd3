pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let choices = [2, 5, 10, 10][pick(4) as usize];
    let lengths: Vec<u64> = (0..=pick(12)).map(|_| pick(choices)).collect();
    format!("{lengths:?}\n")
}
