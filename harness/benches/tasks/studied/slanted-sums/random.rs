pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let side = |pick: &mut dyn FnMut(u64) -> u64| match pick(6) {
        0 => 6,
        1 | 2 => 2 + pick(2),
        _ => 1 + pick(6),
    };
    let (height, width) = (side(pick), side(pick));
    let style = pick(6);
    let mut entry = || match style {
        0 => pick(3) as i64 - 1,
        1 => [-99, 99][pick(2) as usize],
        2 => pick(10) as i64,
        _ => pick(199) as i64 - 99,
    };
    let matrix: Vec<Vec<i64>> = (0..height).map(|_| (0..width).map(|_| entry()).collect()).collect();
    format!("{matrix:?}\n")
}
