// Correct; turns down on a tie.
fn main() {
    print!("{}", answer());
}
