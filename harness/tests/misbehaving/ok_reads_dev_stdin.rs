// Correct; reopens its own stdin by path.
fn main() {
    print!("{}", states(&std::fs::read_to_string("/dev/stdin").unwrap()));
}
