//! One kind of change to a source.

use crate::edit::Edit;
use crate::parsed::ParsedSource;

type Propose = fn(&ParsedSource, &mut Vec<Edit>);

pub struct Rewrite {
    /// Roughly how often its edits pass. The search corrects this as it goes.
    pub chance: f64,
    /// Adds every edit worth trying. Those that save nothing are steps out of a dead end.
    pub propose: Propose,
    /// A source, and one thing that the rewrite makes of it. A test builds and runs both.
    #[cfg_attr(not(test), expect(dead_code))]
    pub example: [&'static str; 2],
}

impl Rewrite {
    pub const fn new(chance: f64, propose: Propose, example: [&'static str; 2]) -> Self {
        Self { chance, propose, example }
    }
}

/// The edits that one rewrite or idiom proposes.
pub struct Proposal {
    pub chance: f64,
    pub edits: Vec<Edit>,
}
