//! The one rule that says whether a run passes.

use super::compare::agree;
use crate::case::{Call, Case, Cutoff, Run};
use crate::process::End;
use crate::workspace::{Config, Form};

/// What is asked of one answer.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    pub config: &'a Config,
    pub form: &'a Form,
    /// Whether an abnormal end fails a right output.
    pub must_succeed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Pass,
    /// This call's output is not the expected one. A judge may know another that it matches.
    Differs {
        call: usize,
    },
    /// The run fails whatever it printed.
    CutShort,
}

impl Rule<'_> {
    /// `cases` has one case for each call.
    pub fn decide(&self, cases: &[Case], run: &Run) -> Decision {
        let is_over_limit = matches!(run.end, End::Timeout | End::OutputLimit | End::MemoryLimit);
        if is_over_limit
            || (self.must_succeed && !run.end.is_success())
            || !self.has_returned(cases, run)
        {
            return Decision::CutShort;
        }
        let mut accepted = None;
        for (index, (case, call)) in cases.iter().zip(run.calls()).enumerate() {
            // Respelling is slow, and a function is called again with its first input.
            if accepted != Some((case, call)) && !self.accepts(case, call) {
                return Decision::Differs { call: index };
            }
            accepted.get_or_insert((case, call));
        }
        Decision::Pass
    }

    pub fn cutoff(&self, case: &Case) -> Cutoff {
        Cutoff { timeout: case.timeout }
    }

    /// The part of a call that is judged.
    pub fn output<'c>(&self, call: Call<'c>) -> &'c [u8] {
        call.printed
    }

    pub fn accepts(&self, case: &Case, call: Call) -> bool {
        let comparison = self.config.comparison_for(case.name);
        agree(comparison, &self.form.output.apply(case.expected), self.output(call))
    }

    /// Whether a function returned from every call. A program has nothing to return from.
    pub(super) fn has_returned(&self, cases: &[Case], run: &Run) -> bool {
        let returns = || run.calls().map(|call| call.returned.is_some());
        !run.has_driver || returns().eq(cases.iter().map(|_| true))
    }
}
