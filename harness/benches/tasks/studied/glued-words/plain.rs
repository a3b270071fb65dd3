fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mut glued = String::new();
    for word in line.split_whitespace() {
        if glued.ends_with(&word[..1]) {
            glued.push_str(&word[1..]);
        } else {
            glued.push_str(word);
        }
    }
    println!("{glued}");
}
