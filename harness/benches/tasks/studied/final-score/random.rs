pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (a, b) = match pick(4) {
        0 => (pick(16), pick(16)),
        1 => (10 + pick(3), pick(14)),
        2 => {
            let a = pick(100);
            (a, (a + pick(5)).min(99))
        }
        _ => (pick(100), pick(100)),
    };
    if pick(2) == 0 { format!("{a}, {b}\n") } else { format!("{b}, {a}\n") }
}
