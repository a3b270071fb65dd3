//! Whether an output is the expected one.

use std::borrow::Cow;

use serde::Deserialize;

use crate::leeway::{Leeway, pairwise};
use crate::pieces::{between, blocks, lines, tokens, trim_end, trimmed, without_final_newline};
use crate::unordered::Paired;

/// All that a puzzle says about comparing outputs.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub struct Comparison {
    pub mode: Compare,
    pub leeway: Leeway,
    pub one_of: Option<OneOf>,
}

/// The pieces into which outputs are cut, and whether their order matters.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Lines,
    Exact,
    Tokens,
    UnorderedLines,
    UnorderedBlocks,
    /// As `Lines`, of an output that is stopped once it has as many as are expected.
    Prefix,
    /// The answer's own source, with or without a final newline.
    Quine,
}

/// The piece of an expected output that lists several choices, each of them right.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OneOf {
    Line,
    Block,
}

pub fn agree(comparison: Comparison, expected: &[u8], output: &[u8]) -> bool {
    let (leeway, expected) = (comparison.leeway, &*comparison.nearest(expected, output));
    let matches = |expected, output| leeway.matches(expected, output);
    expected == output
        || match comparison.mode {
            Compare::Exact => matches(expected, output),
            Compare::Quine => matches(expected, without_final_newline(output)),
            Compare::Lines | Compare::Prefix => {
                trim_end(expected) == trim_end(output)
                    || pairwise(lines(expected), lines(output), matches)
            }
            Compare::Tokens => pairwise(tokens(expected), tokens(output), matches),
            Compare::UnorderedLines => in_any_order(leeway, lines(expected), lines(output)),
            Compare::UnorderedBlocks => {
                let [expected, output] = [expected, output].map(trimmed);
                in_any_order(leeway, blocks(&expected), blocks(&output))
            }
        }
}

fn in_any_order<'a, I>(leeway: Leeway, expected: I, output: I) -> bool
where
    I: Iterator<Item = &'a [u8]> + Clone,
{
    expected.clone().count() == output.clone().count()
        && Paired::of(leeway, expected, output).is_complete()
}

impl From<Compare> for Comparison {
    fn from(mode: Compare) -> Self {
        Self { mode, leeway: Leeway::default(), one_of: None }
    }
}

impl Comparison {
    /// `expected`, with each list of choices replaced by the one that is most like `output`.
    pub fn nearest<'a>(self, expected: &'a [u8], output: &[u8]) -> Cow<'a, [u8]> {
        let Some(one_of) = self.one_of else { return expected.into() };
        let (expected, output) = (trimmed(expected), trimmed(output));
        let mut printed = between(&output, one_of.between_pieces());
        let choose = |choices| {
            let piece = printed.next().unwrap_or_default();
            let unlikeness = |choice: &&[u8]| {
                let differences = choice.iter().zip(piece).filter(|(a, b)| a != b).count();
                (!self.leeway.matches(choice, piece), differences)
            };
            between(choices, one_of.between_choices()).min_by_key(unlikeness).unwrap_or_default()
        };
        let chosen: Vec<_> = between(&expected, one_of.between_pieces()).map(choose).collect();
        [&chosen.join(one_of.between_pieces().as_bytes())[..], b"\n"].concat().into()
    }
}

impl OneOf {
    pub fn between_pieces(self) -> &'static str {
        match self {
            Self::Line => "\n",
            Self::Block => "\n\n",
        }
    }

    pub fn between_choices(self) -> &'static str {
        match self {
            Self::Line => " or ",
            Self::Block => "\nor\n",
        }
    }
}

#[cfg(test)]
mod tests {
    use Compare::*;

    use super::*;
    use crate::{LetterCase, Tolerance};

    #[test]
    fn each_comparison_forgives_only_what_it_should() {
        let forgiving = |output: &str| {
            [Exact, Lines, Tokens, UnorderedLines]
                .map(|c| agree(c.into(), b"a b\nc\n", output.as_bytes()))
        };
        assert_eq!(forgiving("a b\nc\n"), [true, true, true, true]);
        assert_eq!(forgiving("a b \r\nc\n\n \n"), [false, true, true, true]);
        assert_eq!(forgiving("a b\x0b\nc\x0c\n\x0b"), [false, true, true, true]);
        assert_eq!(forgiving("a\x0bb\nc\n"), [false, false, true, false]);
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
            assert!(agree(UnorderedLines.into(), expected.as_bytes(), lines.concat().as_bytes()));
            lines.push(lines[0].clone());
            assert!(!agree(UnorderedLines.into(), expected.as_bytes(), lines.concat().as_bytes()));
        }
    }

    #[test]
    fn case_and_tolerance_apply_in_every_mode() {
        let tolerance = Some(Tolerance { absolute: 0.1, relative: 0.0 });
        let leeway = Leeway { case: LetterCase::Ignored, tolerance };
        for mode in [Exact, Lines, Tokens, UnorderedLines, UnorderedBlocks] {
            let passes = |output: &str| {
                let comparison = Comparison { leeway, ..mode.into() };
                agree(comparison, "É 1\nb\n".as_bytes(), output.as_bytes())
            };
            assert!(passes("é 1.05\nB\n") && !passes("é 1.2\nB\n") && !passes("e 1\nb\n"));
            assert_eq!(passes("é 1\nb"), mode != Exact);
        }
    }

    #[test]
    fn blocks_may_move_but_their_lines_may_not() {
        let passes =
            |output: &str| agree(UnorderedBlocks.into(), b"a\nb\n\n c\n", output.as_bytes());
        assert!(passes(" c \n\t\na\r\nb\n\n\n"));
        for wrong in ["b\na\n\n c", " c\na\nb", " c\n\n\na\nb", "c\n\na\nb", "\n c\n\na\nb", ""] {
            assert!(!passes(wrong), "{wrong:?}");
        }
    }

    #[test]
    fn one_of_the_listed_choices_is_right_and_the_list_is_not() {
        for (one_of, expected, right, wrong) in [
            (OneOf::Line, "a or b\nc\n", "b \nc", ["c\nb", "b", "a\nb\nc"]),
            (OneOf::Block, "a\nb\nor\nc\n\nd\nor\ne\n", "a \nb\n\ne\n", ["a\n\ne", "c\ne", "c"]),
        ] {
            let comparison = Comparison { one_of: Some(one_of), ..Lines.into() };
            let passes = |output: &str| agree(comparison, expected.as_bytes(), output.as_bytes());
            assert!(passes(right) && !passes(expected) && !wrong.into_iter().any(passes));
        }
    }
}
