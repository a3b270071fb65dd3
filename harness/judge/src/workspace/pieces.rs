//! A hole's run is many tests, one to an argument. Most holes print a line or a block for each.

use golf_compare::pieces::{between, trimmed};
use golf_compare::{Compare, agree};

use super::{Puzzle, StoredCase};

impl Puzzle {
    /// What stands between the outputs of two arguments, if every case has one for each.
    fn between_outputs(&self) -> Option<&'static str> {
        let divides = |separator: &&str| {
            let pieces = |case: &StoredCase| between(&trimmed(&case.output), separator).count();
            self.cases.iter().all(|case| pieces(case) == case.as_case().input.arguments().count())
        };
        let is_in_order = self.config.hole && self.config.compare == Compare::Lines;
        ["\n", "\n\n"].into_iter().filter(|_| is_in_order).find(divides)
    }

    /// What a stored case expects for this one of its arguments.
    pub(crate) fn output_for_argument(&self, argument: &[u8]) -> Option<Vec<u8>> {
        let separator = self.between_outputs()?;
        self.cases.iter().find_map(|case| {
            let at = case.as_case().input.arguments().position(|it| it == argument)?;
            Some([between(&trimmed(&case.output), separator).nth(at)?, b"\n"].concat())
        })
    }

    /// The first of a case's arguments whose part of `output` is wrong. With `is_cut`, `output` is
    /// only the start of what was printed.
    pub(crate) fn argument_at_fault(
        &self,
        case: &StoredCase,
        output: &[u8],
        is_cut: bool,
    ) -> Option<String> {
        let (separator, comparison) =
            (self.between_outputs()?, self.config.comparison_for(&case.name));
        let (expected, output) = (trimmed(&case.output), trimmed(output));
        let printed = Vec::from_iter(between(&output, separator));
        let is_wrong = |(at, piece): (usize, &[u8])| {
            !agree(comparison, piece, printed.get(at).unwrap_or(&&[][..]))
        };
        let at = between(&expected, separator).enumerate().position(is_wrong)?;
        let argument =
            case.as_case().input.arguments().nth(at).filter(|_| !is_cut || at + 1 < printed.len());
        argument.map(|it| String::from_utf8_lossy(it).into())
    }
}
