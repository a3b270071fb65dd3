//! Whole centimetres: a length up to 200, a width and a height up to 80. Often near 20 or 222 litres.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (length, width, height) = match pick(6) {
        0 => (39 + pick(3), 24 + pick(3), 19 + pick(3)),
        1 => (98 + pick(5), 49 + pick(3), 43 + pick(3)),
        2 => (1 + 199 * pick(2), 1 + 79 * pick(2), 1 + 79 * pick(2)),
        _ => (1 + pick(200), 1 + pick(80), 1 + pick(80)),
    };
    format!("{length} {width} {height}\n")
}
