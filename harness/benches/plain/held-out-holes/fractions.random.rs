//! Fractions with a numerator from 0 to 250 and a denominator from 1 to 250, often with a common factor.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(30)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (top, bottom) = match pick(8) {
        0..4 => (pick(16), 1 + pick(15)),
        4 => (pick(126), 1 + pick(125)),
        5 | 6 => (pick(251), 1 + pick(250)),
        _ => [(0, 1), (1, 1), (1, 250), (250, 1), (250, 249), (249, 250)][pick(6) as usize],
    };
    let factor = 1 + pick(250 / top.max(bottom));
    format!("{}/{}", top * factor, bottom * factor)
}
