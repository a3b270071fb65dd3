// Writes up to 1 GiB to stderr, then the answer.
use std::io::Write;
fn main() {
    bound();
    for _ in 0..16384 { let _ = std::io::stderr().write_all(&[101; 65536]); }
    print!("{}", answer());
}
