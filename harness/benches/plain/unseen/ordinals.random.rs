//! Numbers from 0 to 999, often near the teens.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(60)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let number = if pick(4) == 3 { pick(10) * 100 + pick(25) } else { pick(1000) };
    number.to_string()
}
