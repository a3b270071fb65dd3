fn print_arrow(size: usize) {
    for row in 1..=size {
        let padding = " ".repeat(size - row);
        let marks = "#".repeat(2 * row - 1);
        println!("{}{}", padding, marks);
    }
    println!("{}#", " ".repeat(size - 1));
    println!();
}

fn main() {
    for size in 2..=8 {
        print_arrow(size);
    }
}
