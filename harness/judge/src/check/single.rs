//! One solution on one input, with all that happened.

use anyhow::{Context, Result};

use super::answer::BuiltAnswer;
use super::chance::spare_time;
use super::confirm::{CaseOrigin, Confirmer};
use super::oracle::{Oracle, expected_in};
use super::plan::Plan;
use super::settle::settle;
use crate::case::{Case, Input, Run};
use crate::exec::Mode;
use crate::tools::Tools;
use crate::verdict::{Decision, Failure, misfit};
use crate::workspace::{Puzzle, Solution, StoredCase};

pub struct Tried {
    /// The first, if it can draw on chance and so has several.
    pub run: Run<'static>,
    /// The part of the run that is judged.
    pub output: Vec<u8>,
    pub expected: Expected,
    pub failure: Option<Failure>,
}

pub enum Expected {
    /// A right output, in the form's spelling.
    Output(Vec<u8>),
    /// The reference refused the input.
    Illegal(Run<'static>),
    /// No stored case has the input, and there is no reference.
    Unknown,
}

/// `named` is the stored case that `input` is from, as several may share one. The inner error is the
/// failure of a solution that does not build, or whose own signature cannot take the input.
pub fn try_input(
    tools: &Tools,
    puzzle: &Puzzle,
    solution: &Solution,
    input: Input,
    named: Option<&StoredCase>,
    plan: Plan,
) -> Result<Result<Tried, Failure>> {
    let oracle = Oracle::new(tools, puzzle, plan)?;
    let solution = &settle(tools, &oracle, solution, plan)?;
    let answer = BuiltAnswer::new(tools, puzzle, solution, plan);
    if let Err(failure) = answer.program()? {
        return Ok(Err(failure));
    }
    let stored = named
        .into_iter()
        .chain(&puzzle.cases)
        .map(StoredCase::as_case)
        .find(|case| case.input == input);
    let mut expected = match (stored, &oracle.reference) {
        (Some(case), _) => Expected::Output(case.expected.into()),
        (None, _)
            if let [argument] = Vec::from_iter(input.arguments())[..]
                && let Some(output) = puzzle.output_for_argument(argument) =>
        {
            Expected::Output(output)
        }
        (None, Some(reference)) => {
            let run = reference.runner()?.once(input)?;
            let output = expected_in(reference, &run).map(Vec::from);
            output.map_or(Expected::Illegal(run), Expected::Output)
        }
        (None, None) => Expected::Unknown,
    };
    let mut tester = oracle.tester_of(&answer)?;
    let is_legal = !matches!(expected, Expected::Illegal(_));
    if let Some(misfit) = misfit(&tester.rule, Case::new(input, b"")).filter(|_| is_legal) {
        return Ok(Err(misfit));
    }
    // A partner that it gets wrong alone says nothing about this input.
    if let Some(partner) = tester.partner.take_if(|_| tester.rule.calls() > 1) {
        tester.partner = tester.test(&[partner], Mode::Fresh)?.first.is_none().then_some(partner);
    }
    let (rule, mut run) = (tester.rule, None);
    let keep = &mut |_, it: &Run| _ = run.get_or_insert_with(|| it.to_owned());
    let failure = if let Expected::Output(output) = &mut expected {
        let case = Case { input, expected: output, ..stored.unwrap_or_default() };
        let shown = rule.expected(&rule.owed(case)).into();
        let confirmer = Confirmer {
            tester,
            chance: answer.chance,
            origin: CaseOrigin::Stored,
            spare_time: spare_time(1),
        };
        let failure = confirmer.first_failure(&[case], keep)?.map(|found| found.failure);
        *output = shown;
        failure
    } else {
        // With nothing to compare, only a run that is cut short fails.
        tester.judge = None;
        let found = tester.test_watching(&[Case::new(input, b"")], Mode::Fresh, keep)?.first;
        let calls = vec![Case::default(); rule.calls()];
        let is_cut_short = run.iter().any(|run| rule.decide(&calls, run) == Decision::CutShort);
        found
            .filter(|_| is_cut_short)
            .map(|it| Failure::new(it.failure.verdict, it.failure.message))
    };
    let run = run.context("it was not run")?;
    Ok(Ok(Tried { output: rule.output(run.first_call()).into(), run, expected, failure }))
}
