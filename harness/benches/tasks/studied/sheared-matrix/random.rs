pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (rows, columns) = (1 + pick(8), 1 + pick(8));
    let choices = [2, 10, 100, 100][pick(4) as usize];
    let matrix: Vec<Vec<u64>> = (0..rows).map(|_| (0..columns).map(|_| pick(choices)).collect()).collect();
    format!("{matrix:?}\n")
}
