pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = 1 + pick(18);
    let extremes_only = pick(5) == 4;
    let mut number = 0;
    for _ in 0..length {
        number = number * 10 + if extremes_only { 9 * pick(2) } else { pick(10) };
    }
    format!("{number}\n")
}
