fn f(grid: &[Vec<i32>]) -> i32 {
    let height = grid.len();
    let width = grid[0].len();
    let mut total = 0;
    for (y, row) in grid.iter().enumerate() {
        for (x, cell) in row.iter().enumerate() {
            if y == 0 || y == height - 1 || x == 0 || x == width - 1 {
                total += cell;
            }
        }
    }
    total
}
