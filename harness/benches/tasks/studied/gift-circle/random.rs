pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let mut free: Vec<u64> = (0..=pick(12)).collect();
    let mut receivers = Vec::new();
    while !free.is_empty() {
        receivers.push(free.remove(pick(free.len() as u64) as usize));
    }
    format!("{receivers:?}\n")
}
