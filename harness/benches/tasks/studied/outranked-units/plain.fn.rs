fn f(number: u64) -> u32 {
    let last = number % 10;
    let mut rest = number / 10;
    let mut count = 0;
    while rest > 0 {
        if rest % 10 > last {
            count += 1;
        }
        rest /= 10;
    }
    count
}
