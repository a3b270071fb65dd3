pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    let time = |minutes: u64| format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60);
    (0..=pick(10))
        .map(|_| {
            let start = if pick(8) == 0 { 1439 * pick(2) } else { pick(1440) };
            let length = 1 + if pick(8) == 0 { 1438 * pick(2) } else { pick(1439) };
            format!("{}-{}", time(start), time(start + length))
        })
        .collect()
}
