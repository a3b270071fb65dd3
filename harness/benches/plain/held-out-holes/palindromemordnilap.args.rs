fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

fn main() {
    for word in std::env::args().skip(1) {
        for length in 0..word.len() {
            let candidate = format!("{}{}", word, reversed(&word[..length]));
            if candidate == reversed(&candidate) {
                println!("{}", candidate);
                break;
            }
        }
    }
}
