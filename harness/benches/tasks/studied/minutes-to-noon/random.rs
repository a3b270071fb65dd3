pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(10)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let minute =
        if pick(10) == 9 { [0, 719, 720, 721, 1439][pick(5) as usize] } else { pick(1440) };
    format!("{:02}:{:02}", minute / 60, minute % 60)
}
