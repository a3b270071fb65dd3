//! One kind of change to a source.

use crate::shorten::edit::Edit;
use crate::shorten::parsed::ParsedSource;

pub struct Rewrite {
    /// Roughly how often its edits pass. The search corrects this as it goes.
    pub chance: f64,
    /// Adds every edit worth trying. Those that save nothing are steps out of a dead end.
    pub propose: fn(&ParsedSource, &mut Vec<Edit>),
    /// A source, and one thing that the rewrite makes of it.
    #[cfg_attr(not(test), expect(dead_code))]
    pub example: [&'static str; 2],
}
