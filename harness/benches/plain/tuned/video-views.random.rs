//! A count below 10^11, of any length, often next to a threshold.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let edges = [1, 100, 1_000, 10_000, 500_000, 1_000_000, 10_000_000, 1_000_000_000, 2_000_000_000];
    let views = if pick(3) == 0 {
        edges[pick(9) as usize] + pick(3) - 1
    } else {
        (0..1 + pick(11)).fold(0, |number, _| number * 10 + pick(10))
    };
    format!("{views}\n")
}
