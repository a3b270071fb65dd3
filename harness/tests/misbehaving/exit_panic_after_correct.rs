// Prints the answer, then panics (a golf idiom).
fn main() {
    print!("{}", answer());
    panic!();
}
