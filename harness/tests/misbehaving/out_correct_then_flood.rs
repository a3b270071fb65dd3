// Prints the answer, then blank lines.
fn main() {
    bound();
    print!("{}", answer());
    loop { print!("{}", "\n".repeat(65536)) }
}
