//! 1 to 16 numbers from 0 to 20, with repeats. Often all or all but one of the seats 1 to 12.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let mut seats: Vec<u64> = (1..=12).collect();
    for i in 1..12 {
        seats.swap(i, pick(i as u64 + 1) as usize);
    }
    let count = if pick(3) == 0 { 11 + pick(2) } else { 1 + pick(12) };
    seats.truncate(count as usize);
    for _ in 0..pick(5) {
        let extra = if pick(8) == 0 { [0, 13, pick(21)][pick(3) as usize] } else { 1 + pick(12) };
        seats.insert(pick(seats.len() as u64 + 1) as usize, extra);
    }
    seats.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}
