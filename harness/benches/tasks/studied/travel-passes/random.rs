pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let validity = 1 + pick(31);
    let (count, stride) = (pick(26), [2, validity + 1, 30, 120][pick(4) as usize]);
    let mut day = if pick(4) == 3 { pick(365) } else { 0 };
    let mut days = Vec::new();
    while (days.len() as u64) < count && day < 365 {
        day = (day + 1 + pick(stride)).min(365);
        days.push(day);
    }
    format!("{days:?}, {validity}\n")
}
