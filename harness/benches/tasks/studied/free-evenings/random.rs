pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let most = [1, 2, 3, 7][pick(4) as usize];
    let [first, second, third] = [(); 3].map(|_| {
        let mut days: Vec<u64> = (1..=7).collect();
        (0..pick(most + 1)).map(|taken| days.remove(pick(7 - taken) as usize)).collect::<Vec<u64>>()
    });
    format!("{first:?}, {second:?}, {third:?}\n")
}
