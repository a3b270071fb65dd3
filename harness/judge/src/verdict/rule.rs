//! The one rule that says whether a run passes.

use super::state::can_remember;
use super::values::ByValue;
use crate::case::{Call, Case, Cutoff, Run};
use crate::compare::{Compare, Line, agree, diff, lines};
use crate::process::End;
use crate::signature::Signature;
use crate::workspace::{Config, ExitStatus, Form};

/// What is asked of one answer.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    pub config: &'a Config,
    pub form: &'a Form,
    /// Whether an abnormal end fails a right output, whatever the puzzle says.
    pub must_succeed: bool,
    /// What a quine is to print, in place of each case's output.
    own_source: Option<&'a [u8]>,
    /// Whether it may be a function that keeps something between calls.
    can_remember: bool,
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

impl<'a> Rule<'a> {
    /// For outputs that no source stands behind.
    pub fn new(config: &'a Config, form: &'a Form) -> Self {
        Self { config, form, must_succeed: false, own_source: None, can_remember: true }
    }

    pub fn for_source(config: &'a Config, form: &'a Form, source: &'a str) -> Self {
        let own_source = (config.compare == Compare::Quine).then_some(source.as_bytes());
        let can_remember = form.function.as_ref().is_some_and(|it| can_remember(it, source));
        Self { own_source, can_remember, ..Self::new(config, form) }
    }

    /// `case`, with the output that this answer owes for it.
    pub fn owed(&self, case: Case<'a>) -> Case<'a> {
        Case { expected: self.own_source.unwrap_or(case.expected), ..case }
    }

    /// `cases` has one case for each call.
    pub fn decide(&self, cases: &[Case], run: &Run) -> Decision {
        let is_cut_short = match run.end {
            End::Timeout | End::OutputLimit | End::MemoryLimit => true,
            End::Exited(0) | End::Stopped => false,
            _ => self.must_succeed || self.config.exit_status == ExitStatus::Zero,
        };
        if is_cut_short {
            return Decision::CutShort;
        }
        // Nearly every run of a proof is one call, which needs no lists.
        if let [case] = cases {
            let (call, rest) = run.split_call(&run.stdout);
            if !run.has_driver || (call.returned.is_some() && rest.is_empty()) {
                let is_right = self.accepts(case, call);
                return if is_right { Decision::Pass } else { Decision::Differs { call: 0 } };
            }
        }
        if !self.has_returned(cases, run) {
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
        let lines = self.is_endless().then(|| lines(case.expected).count());
        Cutoff { timeout: case.timeout, lines }
    }

    /// How often one run calls the answer.
    pub fn calls(&self) -> usize {
        if self.can_remember && !self.is_endless() { self.form.calls() } else { 1 }
    }

    fn is_endless(&self) -> bool {
        self.config.compare == Compare::Prefix
    }

    /// The part of a call that is judged.
    pub fn output<'c>(&self, call: Call<'c>) -> &'c [u8] {
        call.returned.filter(|_| self.result_type().is_some()).unwrap_or(call.printed)
    }

    pub fn accepts(&self, case: &Case, call: Call) -> bool {
        let (expected, output) = (self.form.output.apply(case.expected), self.output(call));
        match self.by_value(case.name) {
            Some(by_value) => {
                by_value.accepts(&expected, output, call.returned.and(self.result_type()))
            }
            None => agree(self.config.comparison_for(case.name), &expected, output),
        }
    }

    /// `expected` is that of the named case, in the form's spelling.
    pub(super) fn diff(&self, case: &str, expected: &[u8], output: &[u8]) -> Vec<Line> {
        (self.by_value(case).and_then(|by| by.diff(expected, output, self.result_type())))
            .unwrap_or_else(|| diff(self.config.comparison_for(case), expected, output))
    }

    /// The answer's own signature, if it gives a result to compare.
    fn result_type(&self) -> Option<&Signature> {
        self.form.own_signature().filter(|signature| signature.has_result())
    }

    fn by_value(&self, case: &str) -> Option<ByValue> {
        if self.config.notation.is_none() && self.form.function.is_none() {
            return None;
        }
        let of_result = self.result_type().map(|_| self.config.notation.unwrap_or_default());
        let notation = of_result.or_else(|| self.config.notation_for(case))?;
        Some(ByValue { comparison: self.config.comparison_for(case), notation })
    }

    /// Whether a function returned from every call. A program has nothing to return from.
    pub(super) fn has_returned(&self, cases: &[Case], run: &Run) -> bool {
        let returns = || run.calls().map(|call| call.returned.is_some());
        !run.has_driver || run.end == End::Stopped || returns().eq(cases.iter().map(|_| true))
    }
}
