// Correct after 256 KiB on stderr.
fn main() {
    eprint!("{}", "e".repeat(256 << 10));
    print!("{}", answer());
}
