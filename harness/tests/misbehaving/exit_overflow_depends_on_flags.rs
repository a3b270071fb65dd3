// Correct only when u8 arithmetic wraps.
fn main() {
    let x = std::hint::black_box(255u8) + 1;
    if x == 0 { print!("{}", answer()); }
}
