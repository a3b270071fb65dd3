fn f(matrix: &[Vec<i32>]) -> Vec<i32> {
    let height = matrix.len();
    let width = matrix[0].len();
    let mut sums = vec![0; height + width - 1];
    for row in 0..height {
        for column in 0..width {
            sums[row + column] += matrix[row][column];
        }
    }
    sums
}
