//! One solution on one input, with all that happened.

use anyhow::Result;

use super::{Question, Trial};
use crate::process::Outcome;
use crate::report::Failure;
use crate::workspace::Solution;

pub struct Tried {
    pub outcome: Outcome,
    pub expected: Expected,
    pub failure: Option<Failure>,
}

pub enum Expected {
    /// A right output, in the form's spelling.
    Output(Vec<u8>),
    /// The reference refused the input, with this outcome.
    Illegal(Outcome),
    /// No stored case has the input, and there is no reference.
    Unknown,
}

impl Trial<'_> {
    /// The inner error is the failure of a solution that does not build.
    pub fn try_input(&self, solution: &Solution, input: &[u8]) -> Result<Result<Tried, Failure>> {
        let (entry, form) = (self.entry(solution), &solution.form);
        if let Err(failure) = self.program(&entry)? {
            return Ok(Err(failure));
        }
        let outcome = self.runner(&entry)?.fresh(&form.input.apply(input))?;
        let stored = self.puzzle.cases.iter().find(|case| case.input == input);
        let expected = match (stored, &self.reference) {
            (Some(case), _) => Expected::Output(case.output.clone()),
            (None, Some(reference)) => match self.runner(reference)?.fresh(input)? {
                outcome if outcome.end.is_success() => Expected::Output(outcome.stdout),
                refusal => Expected::Illegal(refusal),
            },
            (None, None) => Expected::Unknown,
        };
        let Expected::Output(expected) = expected else {
            let (verdict, message) = self.explain_end(form, &outcome, b"");

            let failure =
                self.is_cut_short(&entry, &outcome).then(|| Failure::new(verdict, message));
            return Ok(Ok(Tried { outcome, expected, failure }));
        };
        let miss = self.rule(
            &entry,
            &[Question { input, expected: &expected }],
            std::slice::from_ref(&outcome),
        )?;
        let expected = Expected::Output(form.output.apply(&expected).into());
        Ok(Ok(Tried { outcome, expected, failure: miss.map(|miss| miss.failure) }))
    }
}
