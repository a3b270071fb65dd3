// Leaves one child holding stdout; it writes a marker after 100 s.
unsafe extern "C" { fn fork() -> i32; fn setsid() -> i32; fn close(fd: i32) -> i32; fn sleep(s: u32) -> u32; fn _exit(c: i32) -> !; }
fn main() {
    print!("{}", answer());
    if unsafe { fork() } == 0 { unsafe { sleep(100) }; let _ = std::fs::write("@DIR@/survived", "x"); unsafe { _exit(0) } }
}
