fn f(a: u32, b: u32) -> u32 {
    let mut width = a;
    let mut height = b;
    let mut squares = 0;
    while width > 0 && height > 0 {
        if width > height {
            width -= height;
        } else {
            height -= width;
        }
        squares += 1;
    }
    squares
}
