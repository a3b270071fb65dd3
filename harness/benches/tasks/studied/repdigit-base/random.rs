pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let n = match pick(8) {
        0 => 1 + pick(32),
        1 => 2000 - pick(12),
        2 => (1 + pick(44)).pow(2),
        3 => {
            let base = 2 + pick(12);
            let mut ones = 1;
            for _ in 0..2 + pick(8) {
                if ones * base < 2000 {
                    ones = ones * base + 1;
                }
            }
            ones
        }
        4 | 5 => 6 * (1 + pick(333)) + 2 * pick(2) - 1,
        _ => 1 + pick(2000),
    };
    format!("{n}\n")
}
