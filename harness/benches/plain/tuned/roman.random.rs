//! Numbers from 1 to 3999.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(40)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let number = match pick(20) {
        0..4 => 1 + pick(100),
        4..19 => 1 + pick(3999),
        _ => [1, 3888, 3999][pick(3) as usize],
    };
    number.to_string()
}
