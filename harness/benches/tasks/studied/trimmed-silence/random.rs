pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = match pick(5) {
        0 => pick(4),
        1 => 30,
        _ => pick(31),
    };
    let mut samples = vec![0; length as usize];
    match pick(8) {
        0 => {}
        1 if length > 0 => samples[((length - 1) * pick(2)) as usize] = 1 + pick(9) as i64,
        _ => {
            let start = if pick(3) == 0 { 0 } else { pick(length / 2 + 1) };
            let end = if pick(3) == 0 { length } else { start + pick(length - start + 1) };
            for i in start..end {
                if pick(4) > 0 {
                    samples[i as usize] = pick(19) as i64 - 9;
                }
            }
        }
    }
    format!("{samples:?}\n")
}
