fn f(n: i32) -> bool {
    for base in 2..=n - 2 {
        let mut digits = Vec::new();
        let mut rest = n;
        while rest > 0 {
            digits.push(rest % base);
            rest /= base;
        }
        if digits.iter().all(|&digit| digit == digits[0]) {
            return true;
        }
    }
    false
}
