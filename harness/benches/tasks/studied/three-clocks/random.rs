pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let style = pick(6);
    let [a, b, c] = [(); 3].map(|_| if style == 0 { [1, 2, 11, 12][pick(4) as usize] } else { 1 + pick(12) });
    format!("{a}, {b}, {c}\n")
}
