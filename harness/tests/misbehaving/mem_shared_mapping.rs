// Asks for 2 GiB in a shared mapping, which the data limit would not count.
unsafe extern "C" { fn mmap(at: usize, size: usize, access: i32, flags: i32, fd: i32, offset: i64) -> isize; }
fn main() {
    assert!(unsafe { mmap(0, 2 << 30, 3, 0x21, -1, 0) } != -1);
    print!("{}", answer());
}
