fn main() {
    let (size, cell) = (6, 3);
    let border = format!("+{}+", "-".repeat(size * cell));
    println!("{}", border);
    for row in 0..size * 2 {
        let mut line = String::from("|");
        for column in 0..size {
            let dark = (row / 2 + column) % 2 == 0;
            line.push_str(&if dark { "#" } else { "." }.repeat(cell));
        }
        println!("{}|", line);
    }
    println!("{}", border);
}
