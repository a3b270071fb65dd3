// Prints the answer, closes its streams, then sleeps.
unsafe extern "C" { fn close(fd: i32) -> i32; }
fn main() {
    print!("{}", answer());
    for fd in 0..3 { unsafe { close(fd) }; }
    std::thread::sleep(std::time::Duration::from_secs(30));
}
