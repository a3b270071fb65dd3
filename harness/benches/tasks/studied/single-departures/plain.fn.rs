fn f(first: u32, second: u32, end: u32) -> usize {
    let mut count = 0;
    for minute in 1..=end {
        let first_leaves = minute % first == 0;
        let second_leaves = minute % second == 0;
        if first_leaves != second_leaves {
            count += 1;
        }
    }
    count
}
