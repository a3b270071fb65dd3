pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let count = 2 + pick(11);
    let span = [count + pick(12), 100][pick(2) as usize];
    let first = pick(101 - span);
    let mut free: Vec<u64> = (first..first + span).collect();
    let mut lamps: Vec<u64> =
        (0..count).map(|_| free.remove(pick(free.len() as u64) as usize)).collect();
    lamps.sort();
    format!("{lamps:?}\n")
}
