//! A number of 1 to 19 digits. About half pass the Luhn test.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = pick(19);
    let lowest = [0, 0, 0, 8][pick(4) as usize];
    let mut digits: Vec<u64> = (0..length).map(|_| lowest + pick(10 - lowest)).collect();
    if let Some(first) = digits.first_mut() {
        *first = (*first).max(1);
    }
    let last = if pick(2) == 0 { check_digit(&digits) } else { pick(10) };
    digits.push(last);
    digits.iter().map(u64::to_string).collect::<String>() + "\n"
}

/// The digit that makes `digits` pass the Luhn test when it is appended.
fn check_digit(digits: &[u64]) -> u64 {
    let weigh = |(index, &digit): (usize, &u64)| {
        if index % 2 == 0 { digit * 2 % 10 + digit / 5 } else { digit }
    };
    let total: u64 = digits.iter().rev().enumerate().map(weigh).sum();
    (10 - total % 10) % 10
}
