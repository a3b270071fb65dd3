//! Every legal input: each ordered pair of different three-digit combinations.

/// All 999,000 inputs, from `000 001` to `999 998`.
pub fn inputs() -> impl Iterator<Item = String> {
    (0..1000).flat_map(|locked| {
        (0..1000)
            .filter(move |&unlocked| unlocked != locked)
            .map(move |unlocked| line(locked, unlocked))
    })
}

/// Spells the digits directly: `format!` would take a good part of a whole proof's time.
fn line(locked: u16, unlocked: u16) -> String {
    let mut line = String::with_capacity(8);
    for (combination, end) in [(locked, ' '), (unlocked, '\n')] {
        for place in [100, 10, 1] {
            line.push(char::from(b'0' + (combination / place % 10) as u8));
        }
        line.push(end);
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_each_pair_of_different_combinations_once() {
        let pairs = (0..1_000_000).map(|n| (n / 1000, n % 1000)).filter(|(a, b)| a != b);
        assert!(inputs().eq(pairs.map(|(a, b)| format!("{a:03} {b:03}\n"))));
        assert_eq!(inputs().count(), 999_000);
    }

    #[test]
    fn a_tie_occurs_in_271_000_inputs() {
        let has_tie = |input: &String| {
            let bytes = input.as_bytes();
            (0..3).any(|wheel| bytes[wheel].abs_diff(bytes[wheel + 4]) == 5)
        };
        assert_eq!(inputs().filter(has_tie).count(), 271_000);
    }
}
