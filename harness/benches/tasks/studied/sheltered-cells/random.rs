pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (height, width, density) = (1 + pick(9), 1 + pick(9), pick(9));
    let mut row = || (0..width).map(|_| u8::from(pick(8) >= 8 - density)).collect();
    let grid: Vec<Vec<u8>> = (0..height).map(|_| row()).collect();
    format!("{grid:?}\n")
}
