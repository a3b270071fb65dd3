fn f(marks: Vec<Vec<u32>>) -> u32 {
    let mut count = 0;
    for column in 0..marks[0].len() {
        let first = marks[0][column];
        if marks.iter().all(|row| row[column] == first) {
            count += 1;
        }
    }
    count
}
