//! How near a pass came to its time limit, which a slower machine could make it miss.

use serde::{Deserialize, Serialize};

use crate::case::{Case, Run};
use crate::workspace::Config;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TimeUsed {
    percent: u8,
}

impl TimeUsed {
    pub fn by(run: &Run, case: Case, config: &Config) -> Self {
        let limit = config.time_limit(case.timeout).time;
        Self { percent: (100.0 * run.cost.charged.div_duration_f64(limit)) as u8 }
    }

    /// A note on the slowest of some passes, if it was slow.
    pub fn note<'a>(
        passes: impl Iterator<Item = (Self, Case<'a>)>,
        config: &Config,
    ) -> Option<String> {
        let (Self { percent: percent @ 51.. }, case) = passes.max_by_key(|(used, _)| *used)? else {
            return None;
        };
        let (name, key) = (case.name, config.time_limit(case.timeout).key);
        Some(format!(
            "it used over half of its time limit ({percent}% on the case {name}); \
             for a slower machine, raise `{key}` in puzzle.toml"
        ))
    }
}
