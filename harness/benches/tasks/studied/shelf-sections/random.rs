pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let count = 1 + pick(30);
    let mut rest: Vec<u64> = (1..=count).collect();
    // A short reach keeps volumes near their places, which makes many sections.
    let reach = [1, 2, 2, 3, 4, 30, 30][pick(7) as usize];
    let mut volumes = Vec::new();
    while !rest.is_empty() {
        volumes.push(rest.remove(pick(reach.min(rest.len() as u64)) as usize));
    }
    if pick(12) == 11 {
        volumes.reverse();
    }
    format!("{volumes:?}\n")
}
