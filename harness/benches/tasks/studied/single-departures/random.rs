pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let longest = [6, 60, 60][pick(3) as usize];
    let (first, second) = (1 + pick(longest), 1 + pick(longest));
    let end = match pick(8) {
        0 | 1 => pick(20),
        2..7 => pick(1441),
        _ => 1440,
    };
    format!("{first}, {second}, {end}\n")
}
