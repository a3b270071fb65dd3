fn f(text: &str) -> String {
    let mut kept = String::new();
    for letter in text.chars() {
        if kept.ends_with(letter) {
            kept.pop();
        } else {
            kept.push(letter);
        }
    }
    kept
}
