//! Before any answer is judged, the puzzle itself is: its cases, judge and reference must agree,
//! and its known-wrong outputs and inputs must be rejected.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow, bail};

use super::entry::Entry;
use super::ruling::{Appeals, Miss};
use super::{Question, Trial};
use crate::problem::Problems;
use crate::process::{End, Outcome};
use crate::report::{Failure, Rejected, Verdict};
use crate::verdict::Line;
use crate::visible::{around, first_lines};
use crate::workspace::{Case, Form, KnownWrong};

/// A reference that is wrong everywhere need not be shown to be so on every case.
const MOST_COMPLAINTS: usize = 20;

impl Trial<'_> {
    pub(super) fn vet(&self) -> Result<Vec<Rejected>> {
        let KnownWrong { outputs, inputs, .. } = &self.puzzle.known_wrong;
        let key = self.key((
            "vetted",
            self.cases,
            self.reference.as_ref().map(|r| r.key),
            outputs,
            inputs,
        ));
        if let Some(rejected) = self.recall(key) {
            return Ok(rejected);
        }
        let mut problems = Problems::default();
        let judge_is_sound = problems.keep(self.vet_judge()).is_some();
        let mut rejected = Vec::new();
        if let Some(reference) = &self.reference
            && problems.keep(self.program(reference)).is_some()
            && judge_is_sound
        {
            self.vet_reference(reference, &mut problems)?;
            rejected
                .extend(outputs.iter().filter_map(|case| problems.keep(self.reject_output(case))));
            rejected.extend(
                inputs.iter().filter_map(|case| problems.keep(self.refuse_input(reference, case))),
            );
        }
        problems.into_result()?;
        self.remember(key, &rejected);
        Ok(rejected)
    }

    /// The right output for `input`, from a fresh process of the reference.
    pub fn fresh_expected(&self, input: &[u8]) -> Result<Vec<u8>> {
        let reference =
            self.reference.as_ref().ok_or_else(|| anyhow!("the puzzle has no reference"))?;
        let Outcome { end, stdout, stderr, .. } = self.runner(reference)?.fresh(input)?;
        if !end.is_success() {
            bail!(
                "{}: the reference {end} on the input `{}`, which should be legal; \
                 fix the reference, or the generator or file that gave that input\n{}",
                reference.solution.path,
                around(input.trim_ascii_end(), 0, 200),
                first_lines(stderr.trim_ascii(), 6).join("\n")
            );
        }
        Ok(stdout)
    }

    fn vet_judge(&self) -> Result<()> {
        let Some(judge) = &self.puzzle.judge else { return Ok(()) };
        let (form, mut appeals) = (Form::default(), Appeals::default());
        for (index, case) in self.puzzle.cases.iter().enumerate() {
            appeals.add(index, case.into(), &case.output, &form);
        }
        let Some(mismatch) = self.decide(&form, &appeals)? else { return Ok(()) };
        let case = &self.puzzle.cases[mismatch.index];
        bail!(
            "{}: the judge rejects the stored output of {}; fix whichever is wrong\n{}",
            judge.path,
            case.path,
            details(&self.mismatch(Verdict::WrongAnswer, String::new(), &case.input, &mismatch))
        )
    }

    fn vet_reference(&self, reference: &Entry, problems: &mut Problems) -> Result<()> {
        let complaints = AtomicUsize::new(0);
        let misses = self.each("the reference", &self.slices(), |slice| {
            let (mut rest, mut misses) = (slice.clone(), Vec::new());
            while complaints.load(Ordering::Relaxed) < MOST_COMPLAINTS
                && let Some(miss) = self.first_miss_in(reference, rest.clone())?
            {
                let weight =
                    if miss.failure.verdict == Verdict::Timeout { MOST_COMPLAINTS } else { 1 };
                complaints.fetch_add(weight, Ordering::Relaxed);
                rest.start = miss.index + 1;
                misses.push(miss);
            }
            anyhow::Ok(misses)
        });
        for Miss { index, failure } in
            misses.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten()
        {
            let (cause, shown) = match failure.verdict {
                Verdict::WrongAnswer => ("gives another output for", details(&failure)),
                Verdict::Crash => ("refuses", failure.message),
                _ => ("passes a limit on", failure.message),
            };
            let (case, reference) = (&self.puzzle.cases[index].path, &reference.solution.path);
            problems.add(format!(
                "{case}: the reference {cause} this case; fix the case or {reference}\n{shown}"
            ));
        }
        Ok(())
    }

    fn reject_output(&self, case: &Case) -> Result<Rejected> {
        let expected = self.fresh_expected(&case.input)?;
        let (form, mut appeals) = (Form::default(), Appeals::default());
        appeals.add(0, Question { input: &case.input, expected: &expected }, &case.output, &form);
        let Some(mismatch) = self.decide(&form, &appeals)? else {
            bail!(
                "{}: its known-wrong output is accepted; fix the judge or `compare`, or remove it",
                case.path
            );
        };
        let failure = self.mismatch(Verdict::WrongAnswer, String::new(), &case.input, &mismatch);
        Ok(Rejected { path: case.path.clone(), failure })
    }

    fn refuse_input(&self, reference: &Entry, case: &Case) -> Result<Rejected> {
        let outcome = self.runner(reference)?.fresh(&case.input)?;
        if !matches!(outcome.end, End::Exited(1..)) {
            bail!(
                "{}: the reference {} on this illegal input; make it refuse with a non-zero status",
                case.path,
                outcome.end
            );
        }
        let message = String::from_utf8_lossy(outcome.stderr.trim_ascii()).into();
        let input = String::from_utf8_lossy(&case.input).into();
        Ok(Rejected {
            path: case.path.clone(),
            failure: Failure { input, ..Failure::new(Verdict::Crash, message) },
        })
    }
}

fn details(failure: &Failure) -> String {
    failure.diff.iter().map(Line::to_string).collect::<Vec<_>>().join("\n")
}
