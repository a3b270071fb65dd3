// Prints the answer, then spins.
fn main() {
    bound();
    print!("{}", answer());
    loop {}
}
