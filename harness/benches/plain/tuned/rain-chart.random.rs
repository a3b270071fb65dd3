//! Four amounts from 0 to 200, sometimes all or nearly all zero.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let dry = pick(4) == 0;
    let amounts: Vec<String> = (0..4)
        .map(|_| match pick(4) {
            _ if dry && pick(5) > 0 => 0,
            0 => [0, 1, 9, 10, 99, 100, 199, 200][pick(8) as usize],
            _ => pick(201),
        })
        .map(|amount| amount.to_string())
        .collect();
    amounts.join(" ") + "\n"
}
