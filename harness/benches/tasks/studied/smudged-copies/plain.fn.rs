fn f(first: &str, second: &str) -> bool {
    if first.len() != second.len() {
        return false;
    }
    for (a, b) in first.chars().zip(second.chars()) {
        if a != b && a != '?' && b != '?' {
            return false;
        }
    }
    true
}
