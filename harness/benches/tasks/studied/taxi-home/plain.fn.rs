fn f(blocks: &[i32]) -> i32 {
    let mut x: i32 = 0;
    let mut y: i32 = 0;
    for i in 0..blocks.len() {
        match blocks[i] {
            0 => y += 1,
            1 => x += 1,
            2 => y -= 1,
            3 => x -= 1,
            _ => {}
        }
    }
    return x.abs() + y.abs();
}
