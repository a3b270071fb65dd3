pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let count = if pick(5) == 0 { 6 } else { 1 + pick(6) };
    let style = pick(8);
    let mut lanes: Vec<Vec<u64>> = Vec::new();
    for _ in 0..count {
        let length = match style {
            0 => 6,
            1 => pick(2),
            2 => 6 * pick(2),
            _ => pick(7),
        };
        let cars = (0..length).map(|_| match pick(10) {
            0 => 1,
            1 => 99,
            _ => 1 + pick(99),
        });
        lanes.push(cars.collect());
    }
    format!("{lanes:?}\n")
}
