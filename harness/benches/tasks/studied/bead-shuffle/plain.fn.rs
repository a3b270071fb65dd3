fn f(first: &[i32], second: &[i32]) -> i32 {
    let n = first.len() as i32;
    for moves in 0..n {
        let mut same = true;
        for i in 0..n {
            if first[((i + moves) % n) as usize] != second[i as usize] {
                same = false;
                break;
            }
        }
        if same {
            return moves;
        }
    }
    return -1;
}
