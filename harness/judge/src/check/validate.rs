//! Before any answer is judged, the puzzle itself is: its cases, judge and reference must agree,
//! and its known-wrong material must be rejected.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};

use super::answer::BuiltAnswer;
use super::oracle::Oracle;
use super::tester::Judge;
use crate::cache::Key;
use crate::case::{Call, Case};
use crate::exec::Mode;
use crate::problem::Problems;
use crate::process::End;
use crate::report::{Rejected, SolutionReport};
use crate::tools::Tools;
use crate::verdict::{Failure, FailureAt, Line, Rule, Verdict, mismatch};
use crate::workspace::{Form, KnownWrong, Puzzle, StoredCase};

/// A reference that is wrong everywhere need not be shown to be so on every case.
const MOST_COMPLAINTS: usize = 20;

/// Returns the known-wrong outputs and inputs, each with why it is rejected.
pub fn validate(tools: &Tools, oracle: &Oracle) -> Result<Vec<Rejected>> {
    let Puzzle { cases, judge, config, known_wrong, .. } = oracle.puzzle;
    let KnownWrong { outputs, inputs, .. } = known_wrong;
    let reference = oracle.reference.as_ref();
    let parts = (cases, judge, config.rules(), reference.map(|it| it.key), outputs, inputs);
    let key = Key::of_finding((&tools.builder.toolchain, parts));
    if let Some(rejected) = tools.recall(key) {
        return Ok(rejected);
    }
    let (mut problems, mut rejected) = (Problems::default(), Vec::new());
    let judge_is_sound = problems.keep(validate_judge(oracle)).is_some();
    if let Some(reference) = reference
        && problems.keep(reference.program()).is_some()
        && judge_is_sound
    {
        validate_reference(tools, oracle, reference, &mut problems)?;
        let outputs = tools.each("wrong outputs", outputs, |it| reject_output(oracle, it));
        let inputs = tools.each("illegal inputs", inputs, |it| refuse_input(reference, it));
        rejected.extend(outputs.into_iter().chain(inputs).filter_map(|it| problems.keep(it)));
    }
    tools.cancel.check()?;
    problems.into_result()?;
    tools.cache.put(key, &rejected);
    Ok(rejected)
}

/// The known-wrong programs' failures. One that passes, or does not build, is the puzzle's fault.
pub fn reject_near_misses(reports: Vec<SolutionReport>) -> Result<Vec<Rejected>> {
    let (mut problems, mut rejected) = (Problems::default(), Vec::new());
    for SolutionReport { path, failure, .. } in reports {
        match failure {
            Some(failure) if failure.verdict == Verdict::CompileError => problems.add(format!(
                "{path}: a known-wrong program must build, or it tests nothing; fix it\n{}",
                failure.message
            )),
            Some(failure) => rejected.push(Rejected { path, failure }),
            None => problems.add(format!(
                "{path}: this known-wrong program passes; add a case that rejects it, or remove it"
            )),
        }
    }
    problems.into_result().map(|()| rejected)
}

fn validate_judge(oracle: &Oracle) -> Result<()> {
    let Puzzle { judge: Some(judge), cases, .. } = oracle.puzzle else { return Ok(()) };
    let outputs: Vec<_> = cases.iter().map(|case| (case.as_case(), &case.output[..])).collect();
    let Some(FailureAt { index, failure }) = first_rejected(oracle, &outputs)? else {
        return Ok(());
    };
    bail!(
        "{}: the judge rejects the stored output of {}; fix whichever is wrong\n{}",
        judge.path,
        cases[index].path,
        details(&failure)
    )
}

fn validate_reference(
    tools: &Tools,
    oracle: &Oracle,
    reference: &BuiltAnswer,
    problems: &mut Problems,
) -> Result<()> {
    let (cases, complaints) = (&oracle.puzzle.cases, AtomicUsize::new(0));
    let key = Key::of(("validated", reference.key));
    let passed: HashSet<u64> = tools.recall(key).unwrap_or_default();
    let failures = tools.each("the reference", cases, |case| {
        if passed.contains(&case.digest()) || complaints.load(Relaxed) >= MOST_COMPLAINTS {
            return Ok(None);
        }
        let found = oracle.tester_of(reference)?.test(&[case.as_case()], Mode::Fresh)?.first;
        anyhow::Ok(found.map(|found| found.failure).inspect(|failure| {
            let is_slow = failure.verdict == Verdict::Timeout;
            complaints.fetch_add(if is_slow { MOST_COMPLAINTS } else { 1 }, Relaxed);
        }))
    });
    for (case, failure) in cases.iter().zip(failures) {
        let Some(failure) = failure? else { continue };
        let (cause, shown) = match failure.verdict {
            Verdict::WrongAnswer => ("gives another output for", details(&failure)),
            Verdict::Crash => ("refuses", failure.message),
            _ => ("passes a limit on", failure.message),
        };
        let (case, reference) = (&case.path, &reference.solution.path);
        problems.add(format!(
            "{case}: the reference {cause} this case; fix the case or {reference}\n{shown}"
        ));
    }
    if complaints.into_inner() == 0 {
        tools.cache.put(key, &Vec::from_iter(cases.iter().map(StoredCase::digest)));
    }
    Ok(())
}

fn reject_output(oracle: &Oracle, wrong: &StoredCase) -> Result<Rejected> {
    let (path, case) = (wrong.path.clone(), wrong.as_case());
    let expected = &oracle.expected(case.input)?;
    match first_rejected(oracle, &[(Case { expected, ..case }, &wrong.output)])? {
        Some(FailureAt { failure, .. }) => Ok(Rejected { path, failure }),
        None => bail!(
            "{path}: its known-wrong output is accepted; fix the judge or `compare`, or remove it"
        ),
    }
}

fn refuse_input(reference: &BuiltAnswer, illegal: &StoredCase) -> Result<Rejected> {
    let (path, run) = (illegal.path.clone(), reference.runner()?.once(illegal.as_case().input)?);
    if !matches!(run.end, End::Exited(1..)) {
        let end = run.end;
        bail!(
            "{path}: the reference {end} on this illegal input; make it refuse with a non-zero status"
        );
    }
    let message = String::from_utf8_lossy(run.stderr.trim_ascii()).into();
    let input = String::from_utf8_lossy(&illegal.input).into();
    Ok(Rejected { path, failure: Failure { input, ..Failure::new(Verdict::Crash, message) } })
}

/// The first of some stored outputs that is wrong for its case. The judge sees them all.
fn first_rejected(oracle: &Oracle, outputs: &[(Case, &[u8])]) -> Result<Option<FailureAt>> {
    let form = Form::default();
    let rule = Rule::new(&oracle.puzzle.config, &form);
    let triples = outputs
        .iter()
        .flat_map(|&(case, output)| [case.input.for_judge(), case.expected.into(), output.into()]);
    let nearest = oracle
        .judge
        .as_ref()
        .map(|judge| judge.nearest(&triples.collect(), "a stored output"))
        .transpose()?;
    Ok(outputs.iter().enumerate().find_map(|(index, &(case, printed))| {
        let case =
            Case { expected: nearest.as_ref().map_or(case.expected, |all| &all[index]), ..case };
        let is_right = rule.accepts(&case, Call { printed, returned: None });
        (!is_right).then(|| FailureAt { index, failure: mismatch(&rule, case, printed) })
    }))
}

fn details(failure: &Failure) -> String {
    failure.diff.iter().map(Line::to_string).collect::<Vec<_>>().join("\n")
}
