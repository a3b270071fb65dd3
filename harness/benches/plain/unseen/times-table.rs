fn main() {
    println!("{}", "-".repeat(48));
    for row in 1..=12 {
        let cells: Vec<String> = (1..=12).map(|column| format!("{:>4}", row * column)).collect();
        println!("{}", cells.concat());
    }
    println!("{}", "-".repeat(48));
}
