fn f(mut a: u64, mut b: u64) -> u64 {
    let mut carry = 0;
    let mut count = 0;
    while a > 0 || b > 0 {
        let column = a % 10 + b % 10 + carry;
        carry = if column >= 10 { 1 } else { 0 };
        count += carry;
        a /= 10;
        b /= 10;
    }
    count
}
