fn f(n: u32) -> u32 {
    let mut unit = 1;
    while n / unit >= 10 {
        unit *= 10;
    }
    let lower = n / unit * unit;
    let upper = lower + unit;
    if n - lower < upper - n {
        lower
    } else {
        upper
    }
}
