pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let side = |pick: &mut dyn FnMut(u64) -> u64| match pick(8) {
        0 => 1 + pick(3),
        1 => 1000 - pick(3),
        2 => 1 + pick(30),
        _ => 1 + pick(1000),
    };
    let first = side(pick);
    let (a, b) = match pick(20) {
        0 => (first, first),
        1 => [(610, 987), (987, 610)][pick(2) as usize],
        _ => (first, side(pick)),
    };
    format!("{a}, {b}\n")
}
