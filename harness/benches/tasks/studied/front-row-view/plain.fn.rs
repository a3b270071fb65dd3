fn f(rows: &[Vec<u32>]) -> usize {
    let mut count = 0;
    for column in 0..rows[0].len() {
        let mut tallest = 0;
        for row in rows {
            if row[column] > tallest {
                tallest = row[column];
                count += 1;
            }
        }
    }
    count
}
