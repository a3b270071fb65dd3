// Touches 2 GiB, 16 MiB at a time, then answers.
fn main() {
    bound();
    let v: Vec<_> = (0..128).map(|_| vec![1u8; 16 << 20]).collect();
    std::hint::black_box(&v);
    print!("{}", answer());
}
