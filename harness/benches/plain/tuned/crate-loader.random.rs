//! 1 to 16 weights from 1 to 500, often ones that fill a van exactly.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let style = pick(5);
    let weights: Vec<String> = (0..1 + pick(16))
        .map(|_| match style {
            0 => 50 * (1 + pick(10)),
            1 => [1, 2, 249, 250, 251, 499, 500][pick(7) as usize],
            2 => 1 + pick(100),
            _ => 1 + pick(500),
        })
        .map(|weight| weight.to_string())
        .collect();
    weights.join(" ") + "\n"
}
