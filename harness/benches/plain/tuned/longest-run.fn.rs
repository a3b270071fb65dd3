fn longest_run(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut best = 0;
    let mut current = 0;
    for i in 0..bytes.len() {
        if i > 0 && bytes[i] == bytes[i - 1] {
            current += 1;
        } else {
            current = 1;
        }
        if current > best {
            best = current;
        }
    }
    best
}
