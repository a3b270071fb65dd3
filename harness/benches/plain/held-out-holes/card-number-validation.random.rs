//! Sixteen digits in groups of four. About half pass the Luhn test.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(30)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (lowest, choices) = match pick(10) {
        0..8 => (0, 10),
        8 => (0, 2),
        _ => (8, 2),
    };
    let mut digits: Vec<u64> = (0..15).map(|_| lowest + pick(choices)).collect();
    let last = if pick(2) == 0 { check_digit(&digits) } else { pick(10) };
    digits.push(last);
    let groups: Vec<String> =
        digits.chunks(4).map(|group| group.iter().map(u64::to_string).collect()).collect();
    groups.join(" ")
}

/// The digit that makes `digits` pass the Luhn test when it is appended.
fn check_digit(digits: &[u64]) -> u64 {
    let weigh = |(index, &digit): (usize, &u64)| {
        if index % 2 == 0 { digit * 2 % 10 + digit / 5 } else { digit }
    };
    let total: u64 = digits.iter().rev().enumerate().map(weigh).sum();
    (10 - total % 10) % 10
}
