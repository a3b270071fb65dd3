//! Derived inputs in a check: an answer that differs from the reference on one is disputed.

use std::time::Duration;

use anyhow::Result;
use once_cell::sync::OnceCell;
use serde::{Deserialize, Serialize};

use super::answer::BuiltAnswer;
use super::oracle::Oracle;
use super::plan::{Depth, Plan};
use super::witness::Witness;
use crate::cache::Key;
use crate::case::{Input, Spelling};
use crate::derive::Reach;
use crate::report::SolutionReport;
use crate::tools::Tools;
use crate::verdict::{Failure, Verdict};
use crate::visible::around;
use crate::workspace::{Legal, Puzzle};

/// The processor time of the trusted answer, and of each other, in a check.
const SHARE: Duration = Duration::from_millis(400);

#[derive(Default, Serialize, Deserialize)]
struct Finding {
    agreed: u64,
    /// An input on which the answer took too long to tell.
    slow: Option<String>,
    failure: Option<Failure>,
}

/// Without a reference, the longest answer stands in for one, and a difference is only noted.
pub fn dispute(
    tools: &Tools,
    oracle: &Oracle,
    answers: &[BuiltAnswer],
    reports: &mut [SolutionReport],
    plan: Plan,
) -> Result<()> {
    let puzzle = oracle.puzzle;
    let passing = |&at: &usize| reports[at].passed() && !answers[at].is_reference;
    let mut others = Vec::from_iter((0..answers.len()).filter(passing));
    others.sort_by_key(|&at| reports[at].bytes);
    let trusted = oracle.reference.as_ref().or_else(|| Some(&answers[others.pop()?]));
    let Some(trusted) = trusted.filter(|_| puzzle.derives_inputs() && !lists_choices(puzzle))
    else {
        return Ok(());
    };
    let count = plan.derived_count(puzzle);
    let time = match plan.depth {
        Depth::Proof { budget, .. } => budget.unwrap_or(10 * SHARE),
        _ => SHARE,
    };
    let evidence = OnceCell::new();
    let find = |answer: &BuiltAnswer| {
        let (witness, testimony) = evidence.get_or_try_init(|| {
            let witness = Witness::new(tools, oracle, &trusted.solution, Reach::Near)?;
            let mut testimony = witness.testify(count, plan.seed, time)?;
            testimony.sort_by(|a, b| a.derived.simplicity().cmp(&b.derived.simplicity()));
            anyhow::Ok((witness, testimony))
        })?;
        let hearing = witness.hold_built(answer, testimony, time)?;
        let shrunk =
            hearing.difference.map(|(at, it)| witness.simplest(answer, &testimony[at], it, time));
        let slow = hearing.slow.map(|at| brief(testimony[at].as_case().input));
        anyhow::Ok(Finding { agreed: hearing.agreed, slow, failure: shrunk.transpose()? })
    };
    let findings = tools.each("derived inputs", &others, |&at| {
        // A dispute holds for every depth, and even for `--rerun`, since a new run may be lucky.
        let lasting = Key::of((
            "dispute",
            answers[at].key,
            trusted.key,
            &puzzle.cases,
            &puzzle.config.inputs,
        ));
        let key = Key::of((lasting, count, plan.seed, time));
        if let Some(known) = tools.cache.get(lasting).or_else(|| tools.recall(key)) {
            return Ok(known);
        }
        let finding = find(&answers[at])?;
        match &finding.failure {
            Some(failure) if failure.is_transient => {}
            failure => tools.cache.put(if failure.is_some() { lasting } else { key }, &finding),
        }
        anyhow::Ok(finding)
    });
    for (at, finding) in others.into_iter().zip(findings) {
        match trusted.is_reference {
            true => record(finding?, puzzle, &mut reports[at]),
            false => {
                reports[at].notes.extend(finding?.failure.map(|it| disagreement(&it, trusted)))
            }
        }
    }
    Ok(())
}

/// Whether several outputs are right, and only the stored cases know which.
fn lists_choices(puzzle: &Puzzle) -> bool {
    let has_choices = puzzle.cases.iter().any(|case| case.spelling == Spelling::Choices);
    puzzle.judge.is_none() && (has_choices || puzzle.config.one_of.is_some())
}

fn record(
    Finding { agreed, slow, failure }: Finding,
    puzzle: &Puzzle,
    report: &mut SolutionReport,
) {
    report.derived = agreed + failure.iter().len() as u64;
    report.generated += report.derived;
    let is_legal =
        puzzle.config.inputs.as_ref().is_some_and(Legal::is_bounded) && !puzzle.is_endless();
    match failure {
        Some(failure) if is_legal => report.fail(failure),
        Some(failure) => report.fail(Failure { verdict: Verdict::Disputed, ..failure }),
        None => report.notes.extend(slow.map(|input| {
            format!("it is much slower than the reference on the derived input `{input}`, which was skipped")
        })),
    }
}

fn disagreement(failure: &Failure, other: &BuiltAnswer) -> String {
    let [own, theirs] =
        [&failure.output, &failure.expected].map(|it| around(it.trim_end().as_bytes(), 0, 40));
    format!(
        "on the input `{}` it gives `{own}`, but {} gives `{theirs}`; a reference would settle it",
        brief(Input::unpack(&failure.packed_input())),
        other.solution.name
    )
}

fn brief(input: Input) -> String {
    let arguments = input.list().map(|list| format!("{list:?}"));
    around(arguments.as_ref().map_or(input.text.trim_ascii_end(), String::as_bytes), 0, 80)
}
