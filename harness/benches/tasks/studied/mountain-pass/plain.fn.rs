fn f(matrix: &[Vec<i32>]) -> bool {
    for row in matrix {
        let lowest = *row.iter().min().unwrap();
        for (column, &value) in row.iter().enumerate() {
            let highest = matrix.iter().map(|other| other[column]).max().unwrap();
            if value == lowest && value == highest {
                return true;
            }
        }
    }
    false
}
