pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (rows, columns) = (1 + pick(8), 1 + pick(8));
    let choices = [2, 10][pick(2) as usize];
    let usual: Vec<u64> = (0..columns).map(|_| pick(choices)).collect();
    // One mark in this many is drawn afresh.
    let dissent = [1, 3, 8, 40][pick(4) as usize];
    let marks: Vec<Vec<u64>> = (0..rows)
        .map(|_| usual.iter().map(|&mark| if pick(dissent) == 0 { pick(choices) } else { mark }).collect())
        .collect();
    format!("{marks:?}\n")
}
