use std::env;

fn main() {
    for word in env::args().skip(1) {
        let letters = word.as_bytes();
        let mut length = 1;
        while length < letters.len() && letters[length - 1] <= letters[length] {
            length += 1;
        }
        println!("{}", &word[..length]);
    }
}
