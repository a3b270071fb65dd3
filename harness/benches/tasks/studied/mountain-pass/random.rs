pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let side = |pick: &mut dyn FnMut(u64) -> u64| match pick(6) {
        0 => 6,
        1 | 2 => 2 + pick(2),
        _ => 1 + pick(6),
    };
    let (height, width) = (side(pick), side(pick));
    let span = [2, 3, 10, 100][pick(4) as usize];
    let low = if pick(2) == 0 { 0 } else { 100 - span };
    let mut matrix: Vec<Vec<u64>> = (0..height).map(|_| (0..width).map(|_| low + pick(span)).collect()).collect();
    if pick(5) == 0 {
        let (y, x) = (pick(height) as usize, pick(width) as usize);
        let level = matrix[y][x];
        for value in &mut matrix[y] {
            *value = level.max(*value);
        }
        for row in &mut matrix {
            row[x] = level.min(row[x]);
        }
    }
    format!("{matrix:?}\n")
}
