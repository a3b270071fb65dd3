//! What says which outputs are right: a puzzle's reference and its judge.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::{Context, Result};
use golf_compare::agree;

use super::answer::BuiltAnswer;
use super::confirm::{CaseOrigin, Confirmer, is_audited};
use super::plan::Plan;
use super::settle::with_known_result;
use super::tester::{Judge, Tester};
use super::witness::Witness;
use crate::cache::Key;
use crate::case::{Case, Input, Run};
use crate::derive::Reach;
use crate::exec::{Exec, Frames, Mode, Requests, Runner};
use crate::inputs::Chunk;
use crate::puzzle_code::{CodeRole, PuzzleCode};
use crate::tools::Tools;
use crate::verdict::{FailureAt, Rule};
use crate::visible::{around, first_lines};
use crate::workspace::{Form, Puzzle, StoredCase};

/// A position far along a stream, where audits are rare.
pub(super) const UNAUDITED: u64 = (1 << 40) + 1;

pub struct Oracle<'a> {
    pub puzzle: &'a Puzzle,
    pub(super) reference: Option<BuiltAnswer<'a>>,
    pub(super) judge: Option<PuzzleCode<'a>>,
    /// What a function is asked between two calls with its input.
    pub(super) partner: Option<Case<'a>>,
}

impl<'a> Oracle<'a> {
    pub fn new(tools: &'a Tools, puzzle: &'a Puzzle, plan: Plan) -> Result<Self> {
        let typed = puzzle.reference().map(|it| with_known_result(tools, puzzle, it, plan));
        let reference = typed.transpose()?.map(|it| BuiltAnswer::new(tools, puzzle, &it, plan));
        let judge = puzzle.judge.as_ref();
        let judge = judge.map(|code| PuzzleCode::new(tools, &puzzle.config, code, CodeRole::Judge));
        Ok(Self {
            puzzle,
            reference,
            judge,
            partner: puzzle.cheapest_case().map(StoredCase::as_case),
        })
    }

    /// Identifies the expected outputs that it gives.
    pub fn key(&self) -> Key {
        Key::of(self.reference.as_ref().map(|it| (it.key, it.batching.is_some())))
    }

    /// What tries a program on this puzzle's cases.
    pub fn tester<'t>(&'t self, runner: Runner<'t>, rule: Rule<'t>) -> Tester<'t> {
        let judge = self.judge.as_ref().map(|judge| judge as &dyn Judge);
        // One that does not fit the signature is to fail in its own turn.
        let fits = |case: &Case| {
            rule.form.own_signature().is_none() || !rule.form.given(case.input.text).is_empty()
        };
        let partner = self.partner.filter(fits);
        Tester {
            exec: Box::new(runner),
            rule,
            judge,
            partner,
            prefix: Vec::new(),
            name: "a shortened answer",
        }
    }

    pub(super) fn tester_of<'t>(&'t self, answer: &'t BuiltAnswer) -> Result<Tester<'t>> {
        self.tester_as(answer, &answer.solution.form)
    }

    /// The same, as if the answer had another form with the same program.
    pub(super) fn tester_as<'t>(
        &'t self,
        answer: &'t BuiltAnswer,
        form: &'t Form,
    ) -> Result<Tester<'t>> {
        let mut rule = answer.rule();
        rule.form = form;
        Ok(Tester {
            name: &answer.solution.path,
            ..self.tester(Runner { form, ..answer.runner()? }, rule)
        })
    }

    /// An answer's first failure on a chunk's inputs, counted from the position `start`.
    pub(super) fn try_chunk(
        &self,
        answer: &BuiltAnswer,
        chunk: &Chunk,
        start: u64,
        spare_time: Duration,
    ) -> Result<Option<FailureAt>> {
        let cases: Vec<_> = chunk.cases().skip((start - chunk.start) as usize).collect();
        let origin = CaseOrigin::Generated { start, truth: &|input| self.expected(input) };
        let confirmer = Confirmer {
            tester: self.tester_of(answer)?,
            chance: answer.chance,
            origin,
            spare_time,
        };
        confirmer.first_failure(&cases, &mut |_, _| {})
    }

    /// An answer's first failure on some legal inputs.
    pub(super) fn try_inputs(
        &self,
        answer: &BuiltAnswer,
        inputs: Frames,
    ) -> Result<Option<FailureAt>> {
        self.try_chunk(answer, &self.chunk_of(inputs)?, UNAUDITED, Duration::ZERO)
    }

    /// Some legal inputs from no stream, with their expected outputs.
    pub(super) fn chunk_of(&self, inputs: Frames) -> Result<Chunk> {
        let mut chunk = Chunk { start: UNAUDITED, inputs, expected: Frames::default() };
        self.complete(&mut chunk)?;
        Ok(chunk)
    }

    /// The right output for `input`, from a fresh process of the reference.
    pub fn expected(&self, input: Input) -> Result<Vec<u8>> {
        let reference = self.reference.as_ref().context("the puzzle has no reference")?;
        let run = reference.runner()?.once(input)?;
        expected_in(reference, &run).map(Vec::from).with_context(|| {
            format!(
                "{}: the reference {} on the input `{}`, which should be legal; \
                 fix the reference, or the generator, `inputs` or file that gave that input\n{}",
                reference.solution.path,
                run.end,
                around(input.for_judge().trim_ascii_end(), 0, 200),
                first_lines(run.stderr.trim_ascii(), 6).join("\n")
            )
        })
    }

    /// The same, but only the start of an output that is endless.
    pub fn expected_in_a_case(&self, tools: &Tools, input: Input) -> Result<Vec<u8>> {
        let is_cut = self.puzzle.is_endless() && self.puzzle.derives_inputs();
        let reference = self.reference.as_ref().filter(|_| is_cut);
        let start = reference
            .map(|it| Witness::new(tools, self, &it.solution, Reach::Near)?.output_for(input));
        start.transpose()?.flatten().map_or_else(|| self.expected(input), Ok)
    }

    /// Supplies the expected outputs that a chunk lacks.
    pub fn complete(&self, Chunk { start, inputs, expected }: &mut Chunk) -> Result<()> {
        let reference = self.reference.as_ref().context("the puzzle has no reference")?;
        let runner = reference.runner()?;
        while expected.len() < inputs.len() {
            let (first, is_batched) = (expected.len(), runner.batches());
            let requests = Requests::of(runner.form, inputs.iter().skip(first).map(Input::unpack));
            runner.run(&requests, Mode::Batch, &mut |_, run| {
                expected_in(reference, run).inspect(|output| expected.push(output)).is_some()
            })?;
            let audited = (first..expected.len()).filter(|&at| is_audited(*start + at as u64));
            // With a judge, a reference may give any right output each time.
            for at in audited.filter(|_| is_batched && self.judge.is_none()) {
                let plain = self.expected(Input::unpack(&inputs[at]))?;
                if !agree(runner.config.comparison(), &plain, &expected[at]) {
                    runner.distrust_batch(Input::unpack(&inputs[at]));
                    *expected = Frames::default();
                    break;
                }
            }
            if expected.len() < inputs.len() {
                expected.push(&self.expected(Input::unpack(&inputs[expected.len()]))?);
            }
        }
        Ok(())
    }
}

/// The expected output that a run of the reference gives, unless it refused its input.
pub(super) fn expected_in<'r>(reference: &BuiltAnswer, run: &'r Run) -> Option<Cow<'r, [u8]>> {
    let is_text = !run.has_driver && !reference.puzzle.config.shape.has_values;
    run.end.is_success().then(|| match is_text {
        true => Cow::Borrowed(&*run.stdout),
        false => reference.rule().expected_from(run.first_call()).into(),
    })
}
