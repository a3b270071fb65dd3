fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let digits: Vec<u32> = line.trim().chars().map(|c| c.to_digit(10).unwrap()).collect();
    let mut ascent = 0;
    for pair in digits.windows(2) {
        if pair[1] > pair[0] {
            ascent += pair[1] - pair[0];
        }
    }
    println!("{ascent}");
}
