//! From what a program printed, and how it ended, to a verdict.

use anyhow::Result;
use bytesize::ByteSize;

use super::Trial;
use super::entry::Entry;
use crate::exec::{Frames, Role};
use crate::process::{End, Outcome};
use crate::report::{Failure, Verdict};
use crate::verdict::{agree, calls, diff, first_call};
use crate::workspace::Form;

/// How many bytes of outputs may wait for the judge.
const MOST_WAITING: usize = 2 << 20;
/// How many fresh processes share one run of the judge.
const GROUP: usize = 64;

/// An input and one right output for it, both in the puzzle's own spelling.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub input: &'a [u8],
    pub expected: &'a [u8],
}

/// The first of several questions that was answered wrongly.
pub struct Miss {
    pub index: usize,
    pub failure: Failure,
}

/// Outputs that wait for the puzzle's judge, which is started once for all of them.
#[derive(Default)]
pub struct Appeals {
    indices: Vec<usize>,
    /// Input, expected output and output, in the puzzle's own spelling.
    triples: Frames,
    outputs: Frames,
}

/// An output that the judge rejected, and the nearest right one, in the form's spelling.
pub struct Mismatch {
    pub index: usize,
    pub right: Vec<u8>,
    pub output: Vec<u8>,
}

impl Appeals {
    pub fn add(&mut self, index: usize, question: Question, output: &[u8], form: &Form) {
        self.indices.push(index);
        for text in [question.input, question.expected, &form.output.undo(output)] {
            self.triples.push(text);
        }
        self.outputs.push(output);
    }

    pub fn is_full(&self) -> bool {
        self.triples.size() > MOST_WAITING
    }
}

impl Trial<'_> {
    /// Whether `output` is the expected one, which needs no judge.
    pub fn is_plainly_right(&self, form: &Form, expected: &[u8], output: &[u8]) -> bool {
        agree(self.puzzle.config.compare, &form.output.apply(expected), output)
    }

    /// The first appeal that fails.
    pub fn decide(&self, form: &Form, appeals: &Appeals) -> Result<Option<Mismatch>> {
        let nearest = match self.puzzle.judge {
            Some(_) if !appeals.indices.is_empty() => {
                Some(self.helper(Role::Judge)?.nearest(&appeals.triples)?)
            }
            _ => None,
        };
        Ok(appeals.indices.iter().enumerate().find_map(|(at, &index)| {
            let right =
                nearest.as_ref().map_or(&appeals.triples[3 * at + 1], |nearest| &nearest[at]);
            let (right, output) = (form.output.apply(right), &appeals.outputs[at]);
            (!agree(self.puzzle.config.compare, &right, output)).then(|| Mismatch {
                index,
                right: right.into(),
                output: output.into(),
            })
        }))
    }

    /// Runs each question in a fresh process, up to the first failure.
    pub fn first_miss(&self, entry: &Entry, questions: &[Question]) -> Result<Option<Miss>> {
        let (runner, form) = (self.runner(entry)?, &entry.solution.form);
        let mut outcomes = Vec::new();
        let mut waiting = 0;
        for (index, question) in questions.iter().enumerate() {
            let outcome = runner.fresh(&form.input.apply(question.input))?;
            let is_doubtful = self.is_cut_short(entry, &outcome)
                || (self.puzzle.judge.is_none()
                    && !self.is_plainly_right(
                        form,
                        question.expected,
                        first_call(&outcome.stdout),
                    ));
            waiting += outcome.stdout.len();
            outcomes.push(outcome);
            if is_doubtful
                || outcomes.len() == GROUP
                || waiting > MOST_WAITING
                || index + 1 == questions.len()
            {
                let first = index + 1 - outcomes.len();
                if let Some(miss) = self.rule(entry, &questions[first..=index], &outcomes)? {
                    return Ok(Some(Miss { index: first + miss.index, ..miss }));
                }
                (outcomes, waiting) = (Vec::new(), 0);
            }
        }
        Ok(None)
    }

    /// The first failure among the outcomes of fresh processes.
    pub fn rule(
        &self,
        entry: &Entry,
        questions: &[Question],
        outcomes: &[Outcome],
    ) -> Result<Option<Miss>> {
        let form = &entry.solution.form;
        let cut_short = outcomes.iter().position(|outcome| self.is_cut_short(entry, outcome));
        let mut appeals = Appeals::default();
        for (index, outcome) in outcomes.iter().enumerate().take(cut_short.unwrap_or(usize::MAX)) {
            for output in calls(&outcome.stdout, form).into_iter().flatten() {
                if self.puzzle.judge.is_some()
                    || !self.is_plainly_right(form, questions[index].expected, output)
                {
                    appeals.add(index, questions[index], output, form);
                }
            }
        }
        let mismatch = self.decide(form, &appeals)?.or(cut_short.map(|index| Mismatch {
            index,
            right: form.output.apply(questions[index].expected).into(),
            output: first_call(&outcomes[index].stdout).into(),
        }));
        Ok(mismatch.map(|mismatch| {
            let (index, outcome) = (mismatch.index, &outcomes[mismatch.index]);
            let (verdict, message) = self.explain_end(form, outcome, &mismatch.output);
            let mut failure = self.mismatch(verdict, message, questions[index].input, &mismatch);
            // What was printed before a limit or a missing return may well have been right.
            if Some(index) == cut_short && self.puzzle.judge.is_some() {
                failure.diff.clear();
            }
            Miss { index, failure: Failure { by_chance: outcome.end.is_chance(), ..failure } }
        }))
    }

    pub(super) fn mismatch(
        &self,
        verdict: Verdict,
        message: String,
        input: &[u8],
        found: &Mismatch,
    ) -> Failure {
        let excerpt = |text: &[u8]| {
            String::from_utf8_lossy(&text[..text.len().min(Failure::LONGEST_TEXT)]).into()
        };
        Failure {
            input: String::from_utf8_lossy(input).into(),
            expected: excerpt(&found.right),
            output: excerpt(&found.output),
            diff: diff(self.puzzle.config.compare, &found.right, &found.output),
            ..Failure::new(verdict, message)
        }
    }

    /// Whether the run fails whatever it printed.
    pub(super) fn is_cut_short(&self, entry: &Entry, outcome: &Outcome) -> bool {
        matches!(outcome.end, End::Timeout | End::OutputLimit | End::MemoryLimit)
            || calls(&outcome.stdout, &entry.solution.form).is_none()
            || (entry.is_reference && !outcome.end.is_success())
    }

    pub(super) fn explain_end(
        &self,
        form: &Form,
        outcome: &Outcome,
        output: &[u8],
    ) -> (Verdict, String) {
        let (config, end) = (&self.puzzle.config, outcome.end);
        let limit = |limit: &dyn std::fmt::Display, key| {
            format!("it {end}: the limit is {limit} (`{key}` in puzzle.toml)")
        };
        let (verdict, headline) = match end {
            End::Timeout => {
                (Verdict::Timeout, limit(&humantime::format_duration(config.timeout), "timeout"))
            }
            End::OutputLimit => (Verdict::OutputLimit, limit(&ByteSize(config.output), "output")),
            End::MemoryLimit => (Verdict::MemoryLimit, limit(&ByteSize(config.memory), "memory")),
            _ if calls(&outcome.stdout, form).is_none() => (
                Verdict::Crash,
                format!("it {end}, but a function must return, each time that it is called"),
            ),
            End::Exited(0) if form.function.is_some() && output != first_call(&outcome.stdout) => (
                Verdict::WrongAnswer,
                "it was wrong when called again: a function must be reusable".into(),
            ),
            End::Exited(0) => (Verdict::WrongAnswer, String::new()),
            _ => (Verdict::Crash, format!("it {end}")),
        };
        let stderr = tidy_stderr(&String::from_utf8_lossy(&outcome.stderr));
        let was_jailed = ["kind: PermissionDenied", "kind: Unsupported"]
            .iter()
            .any(|sign| stderr.contains(sign));
        let hint =
            if was_jailed { "; answers may not use files, sockets or other processes" } else { "" };
        (verdict, format!("{headline}{hint}\n{stderr}").trim().into())
    }
}

/// stderr without what differs from run to run, or cannot be acted on here.
pub fn tidy_stderr(stderr: &str) -> String {
    let without_thread_id = |line: &str| match line.split_once(") panicked at ") {
        Some((thread, place)) if thread.starts_with("thread '") => {
            format!("panicked at {}", place.trim_start_matches("<anon>:"))
        }
        _ => line.into(),
    };
    let lines = stderr
        .trim()
        .split('\n')
        .filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    lines.map(without_thread_id).collect::<Vec<_>>().join("\n")
}
