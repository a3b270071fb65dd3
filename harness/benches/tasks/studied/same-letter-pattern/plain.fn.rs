fn f(first: &str, second: &str) -> bool {
    let a = first.as_bytes();
    let b = second.as_bytes();
    for i in 0..a.len() {
        for j in 0..i {
            if (a[i] == a[j]) != (b[i] == b[j]) {
                return false;
            }
        }
    }
    true
}
