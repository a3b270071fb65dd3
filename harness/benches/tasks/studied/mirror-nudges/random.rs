pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = if pick(4) == 0 { 9 } else { 1 + pick(9) as usize };
    let style = pick(5);
    let mut digits: Vec<u64> = (0..length).map(|_| if style == 0 { 9 * pick(2) } else { pick(10) }).collect();
    if style == 1 {
        for i in 0..length / 2 {
            digits[length - 1 - i] = digits[i];
        }
    }
    let n = digits.iter().fold(0, |n, digit| n * 10 + digit);
    format!("{n}\n")
}
