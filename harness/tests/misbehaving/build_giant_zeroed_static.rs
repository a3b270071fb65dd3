// A zeroed 1.5 GiB static: small binary, over 3 GiB inside rustc.
static mut A: [u8; 1536 << 20] = [0; 1536 << 20];
fn main() {
    std::hint::black_box(&raw mut A);
    print!("{}", answer());
}
