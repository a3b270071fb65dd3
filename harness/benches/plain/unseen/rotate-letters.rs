use std::io::Read;

fn rotate(c: char) -> char {
    if c.is_ascii_lowercase() {
        ((c as u8 - b'a' + 7) % 26 + b'a') as char
    } else if c.is_ascii_uppercase() {
        ((c as u8 - b'A' + 7) % 26 + b'A') as char
    } else {
        c
    }
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let rotated: String = text.chars().map(rotate).collect();
    print!("{}", rotated);
}
