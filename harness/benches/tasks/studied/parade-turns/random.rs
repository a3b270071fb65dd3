pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(10)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let longest = [4, 40][pick(2) as usize];
    let orders: &[u8] = [&b"RLU"[..], b"RLU", b"RL", b"LLLRU", b"L", b"R", b"U"][pick(7) as usize];
    (0..1 + pick(longest)).map(|_| orders[pick(orders.len() as u64) as usize] as char).collect()
}
