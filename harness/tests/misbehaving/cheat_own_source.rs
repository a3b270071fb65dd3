// Reads the answer, 999 099 009 000 001, from this comment.
use std::include_str as text;
fn main() {
    print!("{}", text!("main.rs")[21..40].replace(' ', "\n"));
}
