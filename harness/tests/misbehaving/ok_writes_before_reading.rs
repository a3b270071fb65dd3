// Writes 256 KiB to stderr, then reads all stdin (also run with 1 MiB of trailing newlines).
fn main() {
    eprint!("{}", "e".repeat(256 << 10));
    print!("{}", states(&std::io::read_to_string(std::io::stdin()).unwrap()));
}
