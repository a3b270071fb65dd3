fn f(grid: &[Vec<u8>]) -> u32 {
    let mut dry = 0;
    for column in 0..grid[0].len() {
        let mut covered = false;
        for row in grid {
            if row[column] == 1 {
                covered = true;
            } else if covered {
                dry += 1;
            }
        }
    }
    dry
}
