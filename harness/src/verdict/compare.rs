//! The four comparisons.

use std::collections::HashMap;

use crate::workspace::Compare;

pub fn agree(compare: Compare, expected: &[u8], output: &[u8]) -> bool {
    expected == output
        || match compare {
            Compare::Exact => false,
            Compare::Lines => {
                expected.trim_ascii_end() == output.trim_ascii_end()
                    || lines(expected).eq(lines(output))
            }
            Compare::Tokens => tokens(expected).eq(tokens(output)),
            Compare::UnorderedLines => {
                lines(expected).count() == lines(output).count()
                    && surplus(expected, output).values().all(|&count| count == 0)
            }
        }
}

/// Lines without the whitespace at their ends, and without the blank ones at the very end.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// For each expected line, how many more times it is expected than printed.
pub(super) fn surplus<'a>(expected: &'a [u8], output: &[u8]) -> HashMap<&'a [u8], i64> {
    let mut counts = HashMap::new();
    lines(expected).for_each(|line| *counts.entry(line).or_default() += 1);
    // Lines that nobody expects are not stored, so a flood costs no memory.
    for line in lines(output) {
        if let Some(count) = counts.get_mut(line) {
            *count -= 1;
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use Compare::*;

    #[test]
    fn each_comparison_forgives_only_what_it_should() {
        let forgiving = |output: &str| {
            [Exact, Lines, Tokens, UnorderedLines].map(|c| agree(c, b"a b\nc\n", output.as_bytes()))
        };
        assert_eq!(forgiving("a b\nc\n"), [true, true, true, true]);
        assert_eq!(forgiving("a b \r\nc\n\n \n"), [false, true, true, true]);
        assert_eq!(forgiving("a b\nc"), [false, true, true, true]);
        assert_eq!(forgiving("\na b\nc\n"), [false, false, true, false]);
        assert_eq!(forgiving(" a b\nc\n"), [false, false, true, false]);
        assert_eq!(forgiving("c\na b\n"), [false, false, false, true]);
        assert_eq!(forgiving("c\nc\n"), [false; 4]);
        assert_eq!(forgiving("a b\nc\0\n"), [false; 4]);
    }

    #[test]
    fn any_shuffle_passes_unordered_lines_and_any_repeat_fails() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let mut lines: Vec<String> =
                (0..rng.usize(1..9)).map(|_| format!("{}\n", rng.u8(..5))).collect();
            let expected = lines.concat();
            rng.shuffle(&mut lines);
            assert!(agree(UnorderedLines, expected.as_bytes(), lines.concat().as_bytes()));
            lines.push(lines[0].clone());
            assert!(!agree(UnorderedLines, expected.as_bytes(), lines.concat().as_bytes()));
        }
    }
}
