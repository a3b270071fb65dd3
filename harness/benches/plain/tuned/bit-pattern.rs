fn main() {
    let size = 16;
    for y in (0..size).rev() {
        let mut line = " ".repeat(y);
        for x in 0..size - y {
            if x & y == 0 {
                line.push_str("^ ");
            } else {
                line.push_str("  ");
            }
        }
        println!("{}", line.trim_end());
    }
}
