//! Cases that are compared in their own way.

use golf_compare::{Compare, Comparison, Leeway, LetterCase, Tolerance};
use serde::Deserialize;

/// A `[cases.NAME]` table, for a case or a folder of cases that is compared in its own way.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CaseKeys {
    compare: Option<Compare>,
    ignore_case: Option<LetterCase>,
    tolerance: Option<Tolerance>,
}

impl CaseKeys {
    /// These two modes change how answers are run, so only a whole puzzle can have them.
    pub fn needs_the_whole_puzzle(&self) -> bool {
        matches!(self.compare, Some(Compare::Prefix | Compare::Quine))
    }

    /// `outer`, but for the keys that are set here.
    pub fn over(&self, outer: Comparison) -> Comparison {
        let leeway = Leeway {
            case: self.ignore_case.unwrap_or(outer.leeway.case),
            tolerance: self.tolerance.or(outer.leeway.tolerance),
        };
        Comparison { mode: self.compare.unwrap_or(outer.mode), leeway, ..outer }
    }
}
