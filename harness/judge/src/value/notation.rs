//! How a puzzle's pasted cases are written.

use super::parse::values;
use super::side::readings;
use super::tree::Value;

/// What the stored cases show together, and no single one can.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub struct Notation {
    /// Some input is no list, so `[]` may be a string of two brackets.
    pub inputs_are_text: bool,
    /// Some output is a list without brackets, so a lone `5` may be a list of one.
    pub outputs_lack_brackets: bool,
}

impl Notation {
    /// `cases` are inputs and outputs as they are written.
    pub fn of<'a>(cases: impl Iterator<Item = [&'a str; 2]> + Clone) -> Self {
        let is_list = |input| matches!(values(input).as_deref(), Ok([Value::List(_)]));
        let has_several = |output| readings(output).any(|values| values.len() > 1);
        Self {
            inputs_are_text: !cases.clone().all(|[input, _]| is_list(input)),
            outputs_lack_brackets: cases.clone().any(|[_, output]| has_several(output)),
        }
    }
}
