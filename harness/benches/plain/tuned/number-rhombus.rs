fn print_row(size: u32, row: u32) {
    let mut line = String::new();
    for _ in 0..(size - row) {
        line.push(' ');
    }
    for digit in 1..=row {
        line.push_str(&digit.to_string());
    }
    for digit in (1..row).rev() {
        line.push_str(&digit.to_string());
    }
    println!("{}", line);
}

fn main() {
    let size = 7;
    for row in 1..=size {
        print_row(size, row);
    }
    for row in (1..size).rev() {
        print_row(size, row);
    }
}
