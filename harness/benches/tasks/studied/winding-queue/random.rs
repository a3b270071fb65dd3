pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let width = match pick(5) {
        0 => 1 + pick(3),
        1 => 100 - pick(3),
        _ => 1 + pick(100),
    };
    let place = match pick(6) {
        0 => pick(3 * width),
        1 => 10000 - pick(4),
        2 => (width * pick(10000 / width + 1)).saturating_sub(pick(2)),
        _ => pick(10001),
    };
    format!("{place}, {width}\n")
}
