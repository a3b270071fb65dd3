// Correct, in a thread with a 64 MiB stack.
fn main() {
    std::thread::Builder::new().stack_size(64 << 20).spawn(|| print!("{}", answer())).unwrap().join().unwrap();
}
