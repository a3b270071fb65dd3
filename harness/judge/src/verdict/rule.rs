//! The one rule that says whether a run passes.

use std::borrow::Cow;

use golf_compare::pieces::without_final_newline;
use golf_compare::{Compare, OneOf, Prefix, Unit, agree};

use super::diff::{Line, diff};
use super::sameness::Sameness;
use super::state::can_remember;
use super::values::Wanted;
use crate::case::{Call, Case, Cutoff, Run, Spelling};
use crate::process::End;
use crate::signature::Signature;
use crate::value::{Kind, Value};
use crate::workspace::{Config, ExitStatus, Form, StandIn, Truth};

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
        Self::knowing(config, form, source, Self::can_remember(form, source))
    }

    pub(crate) fn can_remember(form: &Form, source: &str) -> bool {
        form.function.as_ref().is_some_and(|it| can_remember(it, source))
    }

    /// As [`Self::for_source`], without reading the source again.
    pub(crate) fn knowing(
        config: &'a Config,
        form: &'a Form,
        source: &'a str,
        can_remember: bool,
    ) -> Self {
        let own_source = (config.compare == Compare::Quine).then_some(source.as_bytes());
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
            End::Stopped => false,
            _ if self.must_go_on() => true,
            End::Exited(0) => false,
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

    /// `None` for a run that is left to end by itself, within the puzzle's limits.
    pub fn cutoff(&self, case: &Case) -> Option<Cutoff> {
        if !self.is_endless() && case.timeout.is_none() {
            return None;
        }
        let prefix = self.is_endless().then(|| {
            let unit = match &self.config.shape.output.kind {
                _ if !self.reads_values(case) => Unit::Lines,
                Kind::List(item) if matches!(**item, Kind::List(_) | Kind::Tuple(_)) => Unit::Rows,
                Kind::List(_) | Kind::Tuple(_) => Unit::Words,
                Kind::Text if !case.expected.trim_ascii_end().contains(&b'\n') => Unit::Bytes,
                _ => Unit::Lines,
            };
            Prefix::of(&self.form.spelled_output(case.expected), unit)
        });
        Some(Cutoff { timeout: case.timeout, prefix, must_go_on: self.must_go_on() })
    }

    /// How often one run calls the answer.
    pub fn calls(&self) -> usize {
        if self.can_remember && !self.is_endless() { self.form.calls() } else { 1 }
    }

    fn is_endless(&self) -> bool {
        self.config.compare == Compare::Prefix
    }

    /// A reference may end, as one for generated inputs must.
    pub(super) fn must_go_on(&self) -> bool {
        self.is_endless() && !self.must_succeed
    }

    /// The part of a call that is judged.
    pub fn output<'c>(&self, call: Call<'c>) -> &'c [u8] {
        call.returned.filter(|_| self.result_type().is_some()).unwrap_or(call.printed)
    }

    /// The same, as a case of the puzzle would hold it.
    pub fn plain_output(&self, call: Call) -> Vec<u8> {
        match self.returned(call.returned) {
            Some(value) => {
                self.form.plain_output((self.config.shape.spell(&value) + "\n").as_bytes()).into()
            }
            None => self.form.plain_output(self.output(call)).into(),
        }
    }

    /// The expected output that a trusted answer's call makes. It suits every other answer too.
    pub fn expected_from(&self, call: Call) -> Vec<u8> {
        let is_given = |it: &&StandIn| it.output == self.output(call).trim_ascii_end();
        if let Some(StandIn { expected, .. }) = self.form.convention.stand_ins.iter().find(is_given)
        {
            return format!("{expected}\n").into();
        }
        let (plain, case) = (self.plain_output(call), Case::default());
        let is_spelled = self.result_type().is_some() && self.config.truth != Truth::Nonzero;
        let respelled =
            self.wanted(&case, &plain).filter(|_| !is_spelled).and_then(Wanted::respelled);
        respelled.map_or(plain, |text| (text + "\n").into())
    }

    pub fn accepts(&self, case: &Case, call: Call) -> bool {
        if let Some(stand_in) = self.stand_in(case) {
            return stand_in == self.output(call).trim_ascii_end();
        }
        let (expected, output) = (self.form.spelled_output(case.expected), self.output(call));
        match (self.wanted(case, &expected), self.result_type().and(call.returned)) {
            (Some(wanted), Some(_)) => {
                self.returned(call.returned).is_some_and(|it| wanted.accepts_returned(&it))
            }
            (Some(wanted), None) if let Ok(printed) = str::from_utf8(output) => {
                wanted.accepts_printed(printed)
            }
            _ => agree(self.config.comparison_for(case.name), &expected, output),
        }
    }

    /// What this answer owes for `case`, in its own spelling.
    pub fn expected<'c>(&'c self, case: &Case<'c>) -> Cow<'c, [u8]> {
        self.stand_in(case).map_or_else(|| self.form.spelled_output(case.expected), Cow::from)
    }

    pub(super) fn diff(&self, case: &Case, output: &[u8]) -> Vec<Line> {
        let expected = self.expected(case);
        let wanted = self.wanted(case, &expected).filter(|_| self.stand_in(case).is_none());
        match (wanted, self.returned(Some(output)), str::from_utf8(output)) {
            (Some(wanted), Some(value), _) => wanted.diff_returned(&value),
            (Some(wanted), None, Ok(printed)) => wanted.diff_printed(printed),
            _ => diff(self.config.comparison_for(case.name), &expected, output),
        }
    }

    /// What the answer always gives in place of this case's output, where any two values will do.
    fn stand_in(&self, case: &Case) -> Option<&[u8]> {
        let stand_ins = &self.form.convention.stand_ins;
        let expected = || Value::Word(String::from_utf8_lossy(case.expected.trim_ascii()).into());
        let is_for =
            |it: &&StandIn| self.sameness(case).of(&Value::Word(it.expected.clone()), &expected());
        stand_ins.iter().find(is_for).map(|stand_in| &stand_in.output[..])
    }

    /// The answer's own signature, if it gives a result to compare.
    fn result_type(&self) -> Option<&Signature> {
        self.form.own_signature().filter(|signature| signature.has_result())
    }

    fn returned(&self, reported: Option<&[u8]>) -> Option<Value> {
        self.result_type()?.result_from(reported?)
    }

    /// Whether the output is a value, or what is printed may stand for one.
    fn reads_values(&self, case: &Case) -> bool {
        self.config.shape.has_values && case.spelling != Spelling::File
            || self.config.truth == Truth::Nonzero
            || self.form.own_signature().is_some_and(|it| it.has_result() || it.streams())
    }

    /// `None` where the output is compared as plain text.
    fn wanted<'w>(&'w self, case: &Case, expected: &'w [u8]) -> Option<Wanted<'w>> {
        if !self.reads_values(case) {
            return None;
        }
        Some(Wanted {
            side: str::from_utf8(without_final_newline(expected)).ok()?,
            is_text: case.spelling == Spelling::Quoted || self.own_source.is_some(),
            may_be_quoted: case.spelling != Spelling::File && !self.quotes_are_data(case),
            has_choices: case.spelling == Spelling::Choices
                || self.config.one_of == Some(OneOf::Line)
                    && !expected.trim_ascii_end().contains(&b'\n'),
            shape: &self.config.shape,
            sameness: self.sameness(case),
        })
    }

    /// Whether the input is one string that holds a quote, which the output may be meant to lose.
    fn quotes_are_data(&self, case: &Case) -> bool {
        let is_string = matches!(self.config.shape.input.kind, Kind::Text | Kind::Picture);
        is_string && case.input.text.iter().any(|byte| b"\"'".contains(byte))
    }

    fn sameness(&self, case: &Case) -> Sameness {
        Sameness { comparison: self.config.comparison_for(case.name), truth: self.config.truth }
    }

    /// Whether a function returned from every call. A program has nothing to return from.
    pub(super) fn has_returned(&self, cases: &[Case], run: &Run) -> bool {
        let returns = || run.calls().map(|call| call.returned.is_some());
        !run.has_driver || run.end == End::Stopped || returns().eq(cases.iter().map(|_| true))
    }
}
