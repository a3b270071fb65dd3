pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (height, width) = (1 + pick(8), 1 + pick(8));
    let (lowest, choices) =
        [(0, 10), (-99, 199), (-99, 199), (90, 10), (-99, 10)][pick(5) as usize];
    let mut row = || (0..width).map(|_| lowest + pick(choices) as i32).collect();
    let grid: Vec<Vec<i32>> = (0..height).map(|_| row()).collect();
    format!("{grid:?}\n")
}
