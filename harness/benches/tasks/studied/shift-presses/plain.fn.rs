fn f(text: &str) -> usize {
    let mut presses = 0;
    let mut held = false;
    for character in text.chars() {
        if character.is_ascii_uppercase() {
            if !held {
                presses += 1;
            }
            held = true;
        } else if character.is_ascii_lowercase() {
            held = false;
        }
    }
    presses
}
