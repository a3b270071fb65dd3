fn f(text: &str) -> u32 {
    let mut locked = false;
    let mut presses = 0;
    for c in text.chars() {
        if c != ' ' && c.is_ascii_uppercase() != locked {
            locked = !locked;
            presses += 1;
        }
    }
    presses
}
