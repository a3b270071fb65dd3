pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let mut side = || if pick(8) == 7 { 20 } else { 2 + pick(19) };
    let (width, height) = (side(), side());
    format!("{width}, {height}\n")
}
