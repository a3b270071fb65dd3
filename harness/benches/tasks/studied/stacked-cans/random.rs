pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let limit = 10_u64.pow(1 + pick(12) as u32);
    let cans = match pick(8) {
        0..5 => 1 + pick(limit),
        5 | 6 => {
            // Within one can of a complete stack.
            let most = [20, 14_000][pick(2) as usize];
            let layers = 2 + pick(most);
            layers * (layers + 1) * (2 * layers + 1) / 6 - 1 + pick(3)
        }
        _ => limit,
    };
    format!("{cans}\n")
}
