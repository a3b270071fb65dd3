fn f(matrix: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    let mut sheared = Vec::new();
    for (i, row) in matrix.iter().enumerate() {
        let mut moved = row.clone();
        moved.rotate_right(i % row.len());
        sheared.push(moved);
    }
    sheared
}
