fn main() {
    let (mut top, mut bottom) = (usize::MAX, 0);
    let (mut left, mut right) = (usize::MAX, 0);
    for (row, line) in std::io::stdin().lines().enumerate() {
        for (column, cell) in line.unwrap().chars().enumerate() {
            if cell == '#' {
                top = top.min(row);
                bottom = bottom.max(row);
                left = left.min(column);
                right = right.max(column);
            }
        }
    }
    println!("{}", (bottom - top + 1) * (right - left + 1));
}
