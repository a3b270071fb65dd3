fn row(indent: usize, width: usize) -> String {
    format!("{}{}", " ".repeat(indent), "*".repeat(width))
}

fn main() {
    let size = 9;
    for i in 0..size {
        println!("{}", row(i, 2 * (size - i) - 1));
    }
    for i in (0..size - 1).rev() {
        println!("{}", row(i, 2 * (size - i) - 1));
    }
}
