fn f(n: i32) -> i32 {
    if n < 2 {
        return 0;
    }
    let mut count = 0;
    let mut small: i32 = 1;
    while small.pow(2) <= n / 2 {
        let mut large = small;
        loop {
            let slabs = small.pow(2) + large.pow(2);
            if slabs == n {
                count += 1;
            }
            if slabs >= n {
                break;
            }
            large += 1;
        }
        small += 1;
    }
    count
}
