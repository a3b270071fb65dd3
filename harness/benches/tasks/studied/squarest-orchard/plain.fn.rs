fn f(n: i32) -> i32 {
    if n == 1 {
        return 0;
    }
    let limit = (n as f64).sqrt() as i32;
    let mut best = n;
    for rows in 1..=limit {
        if n % rows != 0 {
            continue;
        }
        let columns = n / rows;
        let difference = (rows - columns).abs();
        if difference < best {
            best = difference;
        }
    }
    best
}
