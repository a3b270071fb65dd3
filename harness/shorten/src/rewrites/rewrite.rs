//! One kind of change to a source.

use crate::edit::Edit;
use crate::parsed::ParsedSource;

pub struct Rewrite {
    /// That of its function, with the module.
    pub path: &'static str,
    pub chance: f64,
    /// Adds every edit worth trying. Those that save nothing are steps out of a dead end.
    pub propose: fn(&ParsedSource, &mut Vec<Edit>),
    /// A source, and one thing that the rewrite makes of it. A test builds and runs both.
    #[cfg_attr(not(test), expect(dead_code))]
    pub example: [&'static str; 2],
}

/// A table with rows of the form `CHANCE function: "before" => "after";`.
macro_rules! rewrites {
    ($($chance:literal $function:ident: $before:literal => $after:literal;)*) => {
        &[$(Rewrite {
            path: concat!(module_path!(), "::", stringify!($function)),
            chance: $chance,
            propose: $function,
            example: [$before, $after],
        }),*]
    };
}
pub(super) use rewrites;

#[derive(Clone, Copy)]
pub struct Rule {
    /// Such as `ranges/mirror`.
    pub name: &'static str,
    /// Roughly how often its edits pass. The search corrects this as it goes.
    pub chance: f64,
    /// Whether it may pay only through the steps that it makes possible.
    pub is_structural: bool,
}

impl Rule {
    pub const fn structural(name: &'static str, chance: f64) -> Self {
        Self { name, chance, is_structural: true }
    }
}

/// The edits that one rule proposes.
pub struct Proposal {
    pub rule: Rule,
    pub edits: Vec<Edit>,
}
