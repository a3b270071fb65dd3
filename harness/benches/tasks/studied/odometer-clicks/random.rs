pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let limit = 10_u64.pow(1 + pick(6) as u32);
    let distance = if pick(8) == 7 { limit - pick(2) } else { pick(limit + 1) };
    format!("{distance}\n")
}
