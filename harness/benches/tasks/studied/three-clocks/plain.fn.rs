fn f(a: i32, b: i32, c: i32) -> i32 {
    if a == b && b == c {
        return 0;
    }
    let to_a = (a - b + 12) % 12 + (a - c + 12) % 12;
    let to_b = (b - a + 12) % 12 + (b - c + 12) % 12;
    let to_c = (c - a + 12) % 12 + (c - b + 12) % 12;
    let mut best = to_a;
    if to_b < best {
        best = to_b;
    }
    if to_c < best {
        best = to_c;
    }
    best
}
