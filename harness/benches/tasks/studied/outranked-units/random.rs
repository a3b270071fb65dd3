pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = 1 + pick(18);
    let kind = pick(4);
    let low = pick(9);
    let mut number = 0;
    for _ in 0..length {
        let digit = match kind {
            0 => low + pick(2),
            1 => 9 * pick(2),
            _ => pick(10),
        };
        number = number * 10 + digit;
    }
    // A final zero gives the highest counts.
    if pick(6) == 5 {
        number -= number % 10;
    }
    format!("{number}\n")
}
