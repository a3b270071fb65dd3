fn f(text: &str, width: usize) -> usize {
    let mut lines = 1;
    let mut used = 0;
    for word in text.split(' ') {
        if used == 0 {
            used = word.len();
        } else if used + 1 + word.len() <= width {
            used += 1 + word.len();
        } else {
            lines += 1;
            used = word.len();
        }
    }
    lines
}
