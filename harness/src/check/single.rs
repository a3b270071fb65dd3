//! One solution on one input, with all that happened.

use anyhow::{Context, Result};

use super::answer::BuiltAnswer;
use super::oracle::Oracle;
use super::plan::Plan;
use crate::case::{Case, Input, Run};
use crate::exec::Mode;
use crate::tools::Tools;
use crate::verdict::{Decision, Failure};
use crate::workspace::{Puzzle, Solution};

pub struct Tried {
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

/// The inner error is the failure of a solution that does not build.
pub fn try_input(
    tools: &Tools,
    puzzle: &Puzzle,
    solution: &Solution,
    input: Input,
    plan: Plan,
) -> Result<Result<Tried, Failure>> {
    let answer = BuiltAnswer::new(tools, puzzle, solution, plan);
    if let Err(failure) = answer.program()? {
        return Ok(Err(failure));
    }
    let oracle = Oracle::new(tools, puzzle, plan);
    let stored = puzzle.cases.iter().map(|case| case.as_case()).find(|case| case.input == input);
    let mut expected = match (stored, &oracle.reference) {
        (Some(case), _) => Expected::Output(case.expected.into()),
        (None, Some(reference)) => match reference.runner()?.once(input)? {
            run if run.end.is_success() => Expected::Output(run.stdout.into()),
            refusal => Expected::Illegal(refusal),
        },
        (None, None) => Expected::Unknown,
    };
    let (mut tester, mut run) = (oracle.tester_of(&answer)?, None);
    let known = if let Expected::Output(output) = &expected { Some(&output[..]) } else { None };
    tester.judge = tester.judge.filter(|_| known.is_some());
    let case = Case { input, expected: known.unwrap_or_default(), ..stored.unwrap_or_default() };
    let tested =
        tester.test_watching(&[case], Mode::Fresh, &mut |_, it| run = Some(it.to_owned()))?;
    let (run, mut failure) = (run.context("it was not run")?, tested.first.map(|it| it.failure));
    if let Expected::Output(output) = &mut expected {
        *output = solution.form.output.apply(tester.own_source.unwrap_or(output)).into();
    } else {
        // With nothing to compare, only a run that is cut short fails.
        let calls = vec![Case::default(); tester.rule.calls()];
        failure.take_if(|_| tester.rule.decide(&calls, &run) != Decision::CutShort);
        failure = failure.map(|failure| Failure::new(failure.verdict, failure.message));
    }
    let output = tester.rule.output(run.first_call()).into();
    Ok(Ok(Tried { run, output, expected, failure }))
}
