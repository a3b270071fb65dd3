fn f(tents: &[i32], distance: i32) -> u32 {
    let mut count = 0;
    for i in 0..tents.len() {
        let mut alone = true;
        for j in 0..tents.len() {
            if i != j && (tents[i] - tents[j]).abs() < distance {
                alone = false;
            }
        }
        if alone {
            count += 1;
        }
    }
    count
}
