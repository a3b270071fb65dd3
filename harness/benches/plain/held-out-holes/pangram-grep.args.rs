fn is_pangram(sentence: &str) -> bool {
    let lower = sentence.to_lowercase();
    ('a'..='z').all(|letter| lower.contains(letter))
}

fn main() {
    for sentence in std::env::args().skip(1) {
        if is_pangram(&sentence) {
            println!("{}", sentence);
        }
    }
}
