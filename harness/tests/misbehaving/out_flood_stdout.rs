// Prints up to 1 GiB, ignoring write errors.
use std::io::Write;
fn main() {
    bound();
    let b = "999\n".repeat(16384);
    for _ in 0..16384 { let _ = std::io::stdout().write_all(b.as_bytes()); }
}
