// Spins for 30 s.
fn main() {
    bound();
    loop {}
}
