pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (height, width) = (1 + pick(8), 1 + pick(8));
    let rows: Vec<String> =
        (0..height).map(|_| (0..width).map(|_| ['>', 'v'][pick(2) as usize]).collect()).collect();
    format!("{rows:?}\n")
}
