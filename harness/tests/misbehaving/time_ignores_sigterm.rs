// Ignores SIGINT, SIGTERM and SIGXCPU, then spins.
unsafe extern "C" { fn signal(n: i32, h: usize) -> usize; }
fn main() {
    bound();
    for n in [2, 15, 24] { unsafe { signal(n, 1) }; }
    loop {}
}
