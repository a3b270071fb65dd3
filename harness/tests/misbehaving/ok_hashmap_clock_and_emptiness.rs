// Correct; uses HashMap and the clock, and finds its folder and environment empty.
fn main() {
    let started = std::time::Instant::now();
    assert_eq!(std::env::vars().count() + std::fs::read_dir(".").unwrap().count(), 0);
    let map = std::collections::HashMap::from([(started, answer())]);
    std::fs::write("/dev/stdout", &map[&started]).unwrap();
}
