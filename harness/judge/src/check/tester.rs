//! Runs one program on cases and applies the rule, asking the puzzle's judge where it must.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;
use golf_compare::Compare;

use crate::case::{Call, Case, Run};
use crate::exec::{Exec, Frames, Mode, Requests};
use crate::verdict::{Decision, Failure, FailureAt, Rule, explain};
use crate::workspace::Form;

/// How many bytes of outputs may wait for the judge.
const MOST_WAITING: usize = 2 << 20;
/// How many fresh processes share one run of the judge.
const MOST_FRESH_WAITING: usize = 64;

pub trait Judge {
    /// The nearest right output for each triple of input, expected output and output.
    /// `author` names what gave the outputs.
    fn nearest(&self, triples: &Frames, author: &str) -> Result<Frames>;
}

pub struct Tester<'a> {
    pub exec: Box<dyn Exec + 'a>,
    pub rule: Rule<'a>,
    pub judge: Option<&'a dyn Judge>,
    /// What a function is asked between two calls with its input, so that one which remembers
    /// fails. It must be the first case that the answer meets.
    pub partner: Option<Case<'a>>,
    /// What goes before each stdin.
    pub prefix: Vec<u8>,
    /// For messages.
    pub name: &'a str,
}

pub struct TestOutcome {
    pub first: Option<FailedRun>,
    pub cpu: Duration,
}

pub struct FailedRun {
    pub index: usize,
    pub failure: Failure,
    pub batched: bool,
}

impl From<FailedRun> for FailureAt {
    fn from(FailedRun { index, failure, .. }: FailedRun) -> Self {
        Self { index, failure }
    }
}

impl Tester<'_> {
    /// Runs `cases` in order, up to the first that fails.
    pub fn test(&self, cases: &[Case], mode: Mode) -> Result<TestOutcome> {
        self.test_watching(cases, mode, &mut |_, _| {})
    }

    /// As [`Self::test`], and shows each run to `watch`.
    pub fn test_watching(
        &self,
        cases: &[Case],
        mode: Mode,
        watch: &mut dyn FnMut(usize, &Run),
    ) -> Result<TestOutcome> {
        let (calls, each) = (self.calls(cases), self.rule.calls());
        let of_run = |index: usize| &calls[index * each..][..each];
        let mut requests = Requests::default();
        for calls in calls.chunks_exact(each) {
            requests.push(self.rule.form, &self.prefix, calls);
            if let Some(cutoff) = self.rule.cutoff(&calls[0]) {
                requests.cut_off_last(cutoff);
            }
        }
        let (mut queue, mut found) = (JudgeQueue::default(), Ok(None));
        let cpu = self.exec.run(&requests, mode, &mut |index, run| {
            watch(index, run);
            match self.rule.decide(of_run(index), run) {
                Decision::Pass => return true,
                Decision::Differs { .. } if self.judge.is_some() => {
                    queue.add(&self.rule, index, of_run(index), run);
                    if queue.is_full() {
                        found = self.ask_judge(std::mem::take(&mut queue), &calls);
                    }
                }
                _ => found = Ok(self.failed(index, of_run(index), run)),
            }
            matches!(found, Ok(None))
        })?;
        Ok(TestOutcome { first: self.ask_judge(queue, &calls)?.or(found?), cpu })
    }

    /// Whether `output`, in the puzzle's own spelling, is right for `case`.
    pub fn is_right(&self, case: Case, output: &[u8]) -> Result<bool> {
        let triple = [&*case.input.for_judge(), case.expected, output].into_iter().collect();
        let judge = self.judge.filter(|_| output != case.expected);
        let nearest = judge.map(|judge| judge.nearest(&triple, self.name)).transpose()?;
        let expected = nearest.as_ref().map_or(case.expected, |nearest| &nearest[0]);
        let plain = Form::default();
        let call = Call { printed: output, returned: None };
        Ok(expected == output
            || Rule::new(self.rule.config, &plain).accepts(&Case { expected, ..case }, call))
    }

    /// What the runs are asked, one after another.
    fn calls<'c>(&'c self, cases: &'c [Case<'c>]) -> Cow<'c, [Case<'c>]> {
        if self.rule.calls() == 1 && self.rule.config.compare != Compare::Quine {
            return cases.into();
        }
        let of_run =
            |&case| [case, self.partner.unwrap_or(case), case].into_iter().take(self.rule.calls());
        cases.iter().flat_map(of_run).map(|case| self.rule.owed(case)).collect()
    }

    fn failed(&self, index: usize, calls: &[Case], run: &Run) -> Option<FailedRun> {
        let mut failure = explain(&self.rule, calls, run)?;
        // What was printed before a limit or a missing return may well have been right.
        if self.judge.is_some() && self.rule.decide(calls, run) == Decision::CutShort {
            failure.diff.clear();
        }
        Some(FailedRun { index, failure, batched: run.batched })
    }

    /// The first waiting run that differs even from the nearest right outputs.
    fn ask_judge(&self, queue: JudgeQueue, calls: &[Case]) -> Result<Option<FailedRun>> {
        let Some(judge) = self.judge.filter(|_| !queue.runs.is_empty()) else { return Ok(None) };
        let nearest = judge.nearest(&queue.triples, self.name)?;
        let (mut places, mut judged) = (queue.places.iter(), Vec::new());
        Ok(queue.runs.iter().find_map(|(index, run)| {
            judged.clear();
            let each = self.rule.calls();
            let pairs = calls[index * each..][..each].iter().zip(&mut places);
            judged.extend(pairs.map(|(&case, &place)| Case { expected: &nearest[place], ..case }));
            self.failed(*index, &judged, run)
        }))
    }
}

/// Runs that wait for the judge, which is started once for all of them.
#[derive(Default)]
struct JudgeQueue<'a> {
    runs: Vec<(usize, Run<'static>)>,
    /// The input, the expected output and the output, in the puzzle's own spelling.
    triples: Frames,
    /// For each call, the place of its triple.
    places: Vec<usize>,
    /// The latest triples of an input's own calls and of its partner's, which mostly repeat.
    latest: [Option<Asked<'a>>; 2],
    fresh: usize,
}

struct Asked<'a> {
    case: Case<'a>,
    output: Vec<u8>,
    place: usize,
}

impl<'a> JudgeQueue<'a> {
    fn add(&mut self, rule: &Rule, index: usize, cases: &[Case<'a>], run: &Run) {
        for (turn, (&case, call)) in cases.iter().zip(run.calls()).enumerate() {
            let (output, latest) = (rule.output(call), &mut self.latest[turn % 2]);
            latest.take_if(|asked| asked.output != output || asked.case != case);
            let asked = latest.get_or_insert_with(|| {
                let place = self.triples.len() / 3;
                self.triples.push(&case.input.for_judge());
                self.triples.push(case.expected);
                self.triples.push(&rule.plain_output(call));
                Asked { case, output: output.into(), place }
            });
            self.places.push(asked.place);
        }
        self.runs.push((index, run.to_owned()));
        self.fresh += usize::from(!run.batched);
    }

    fn is_full(&self) -> bool {
        self.triples.size() > MOST_WAITING || self.fresh >= MOST_FRESH_WAITING
    }
}
