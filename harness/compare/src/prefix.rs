//! How much of an endless output is compared.

use crate::pieces::{is_space, lines, trim_end};

/// As much as an expected output holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prefix {
    unit: Unit,
    /// How many of them are still to come.
    left: usize,
    /// How many bytes have been seen.
    seen: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Lines,
    Bytes,
    /// Those of a list, on one line or on many.
    Words,
    /// Words, and the rest of the last one's row.
    Rows,
}

impl Prefix {
    pub fn of(expected: &[u8], unit: Unit) -> Self {
        let left = match unit {
            Unit::Lines => lines(expected).count(),
            Unit::Bytes => trim_end(expected).len(),
            Unit::Words | Unit::Rows => expected.split(divides).filter(|it| !it.is_empty()).count(),
        };
        Self { unit, left, seen: 0 }
    }

    /// So many `times` as long, and no shorter than `least`.
    pub fn stretched(self, times: usize, least: usize) -> Self {
        Self { left: least.max(self.left * times), ..self }
    }

    /// An output that was cut off anywhere, without the piece that may be partial.
    pub fn whole_pieces(self, output: &[u8]) -> &[u8] {
        let is_end = |byte: &u8| match self.unit {
            Unit::Lines | Unit::Rows => *byte == b'\n',
            Unit::Bytes => true,
            Unit::Words => divides(byte),
        };
        &output[..output.iter().rposition(is_end).map_or(0, |last| last + 1)]
    }

    /// Where it ends in `output`, once it is all there. Each call is given more of one output.
    pub fn end_in(&mut self, output: &[u8]) -> Option<usize> {
        while self.left > 0 {
            let byte = output.get(self.seen)?;
            let ends_word =
                divides(byte) && output[..self.seen].last().is_some_and(|it| !divides(it));
            self.left -= usize::from(match self.unit {
                Unit::Lines => *byte == b'\n',
                Unit::Bytes => true,
                Unit::Words | Unit::Rows => ends_word,
            });
            self.seen +=
                usize::from(self.left > 0 || matches!(self.unit, Unit::Lines | Unit::Bytes));
        }
        while self.unit == Unit::Rows && !b"\n])}".contains(output.get(self.seen)?) {
            self.seen += 1;
        }
        Some(self.seen)
    }
}

/// Whether it stands between the items of a list.
pub fn divides(byte: &u8) -> bool {
    is_space(byte) || b",[](){}".contains(byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_ends_once_its_last_piece_is_whole() {
        for (expected, unit, output, prefix) in [
            ("a\nb\n", Unit::Lines, "a\nbc\nd", "a\nbc\n"),
            ("3.14\n", Unit::Bytes, "3.1415", "3.14"),
            ("[1, 2]\n", Unit::Words, "1\n23\n4", "1\n23"),
            ("[[1], [2]]\n", Unit::Rows, "[1]\n[2, 3]\n", "[1]\n[2, 3"),
        ] {
            let mut wanted = Prefix::of(expected.as_bytes(), unit);
            let end = (0..=output.len()).find_map(|seen| wanted.end_in(&output.as_bytes()[..seen]));
            assert_eq!(&output[..end.unwrap()], prefix);
        }
    }
}
