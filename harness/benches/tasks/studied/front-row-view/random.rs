pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (height, width) = (1 + pick(8), 1 + pick(8));
    let tallest = [3, 9][pick(2) as usize];
    let rows: Vec<Vec<u64>> =
        (0..height).map(|_| (0..width).map(|_| 1 + pick(tallest)).collect()).collect();
    format!("{rows:?}\n")
}
