pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => 1 + pick(4),
        1 => 25,
        _ => 1 + pick(25),
    };
    let top = if pick(2) == 0 { 1 + pick(4) } else { 9 };
    let zeros = pick(6);
    let stones: Vec<u64> = (0..length).map(|_| if pick(8) < zeros { 0 } else { 1 + pick(top) }).collect();
    format!("{stones:?}\n")
}
