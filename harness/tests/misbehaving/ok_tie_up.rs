// Correct; turns up on a tie.
fn main() {
    print!("{}", answer());
}
