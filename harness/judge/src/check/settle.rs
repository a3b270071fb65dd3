//! What only building and running an answer can tell of it: the type that a closure returns, and
//! which of the puzzle's freedoms it takes.

use anyhow::Result;

use super::answer::BuiltAnswer;
use super::oracle::Oracle;
use super::plan::Plan;
use crate::build::{Driver, Settings, Unit};
use crate::cache::Key;
use crate::case::{Case, Input, Run};
use crate::exec::Mode;
use crate::tools::Tools;
use crate::workspace::{Convention, Form, Function, Puzzle, Solution, StandIn, StoredCase, Truth};

/// `solution`, with all that its form leaves open filled in.
pub fn settle(tools: &Tools, oracle: &Oracle, solution: &Solution, plan: Plan) -> Result<Solution> {
    let mut settled = with_known_result(tools, oracle.puzzle, solution, plan)?;
    let config = &oracle.puzzle.config;
    let has_choice = config.truth == Truth::TwoValues || config.counts_from.conventions().len() > 1;
    let answer = has_choice.then(|| BuiltAnswer::new(tools, oracle.puzzle, &settled, plan));
    if let Some(answer) = answer.filter(|it| !it.is_reference) {
        let key = Key::of(("convention", answer.key, &config.counts_from, &oracle.puzzle.cases));
        settled.form.convention = match tools.recall(key) {
            Some(known) => known,
            None if answer.program()?.is_err() => Convention::default(),
            None => {
                let found = convention(oracle, &answer)?;
                tools.cache.put(key, &found);
                found
            }
        };
    }
    Ok(settled)
}

/// Asks the compiler what a closure returns, unless that is stated.
pub fn with_known_result(
    tools: &Tools,
    puzzle: &Puzzle,
    solution: &Solution,
    plan: Plan,
) -> Result<Solution> {
    let Solution { form, source, .. } = solution;
    let (Some(function), Some(partial)) =
        (&form.function, form.own_signature().filter(|it| it.is_partial()))
    else {
        return Ok(solution.clone());
    };
    let driver = Driver::around(function, source.text(), &partial.naming_call());
    let unit = Unit::within(&driver, source.text()).starting_at(source.first_line());
    let settings = Settings::new(puzzle.config.flags(plan.site), &puzzle.config).unoptimised();
    let function = match tools.builder.build(&unit, settings, &tools.cancel)? {
        // It fails in the same way when it is judged.
        Err(_) => return Ok(solution.clone()),
        Ok(program) => {
            let plain = Form::default();
            let name =
                tools.runner(&program, &plain, &puzzle.config).once(Input::default())?.stdout;
            match partial.returning(&String::from_utf8_lossy(&name)) {
                Ok(whole) => Function::Own(puzzle.config.fit(whole, &puzzle.cases)),
                Err(cause) => Function::Untyped(format!(
                    "what it returns is unclear: {cause}; state its type in a first line that starts with `//:`"
                )),
            }
        }
    };
    Ok(Solution { form: Form::with_own(function), ..solution.clone() })
}

/// The way of counting that takes it furthest through the stored cases, with its two values.
fn convention(oracle: &Oracle, answer: &BuiltAnswer) -> Result<Convention> {
    let puzzle = oracle.puzzle;
    let cases: Vec<Case> = puzzle.cases.iter().map(StoredCase::as_case).collect();
    let mut best = (None, Convention::default());
    for convention in puzzle.config.counts_from.conventions() {
        let mut form = Form { convention, ..answer.solution.form.clone() };
        if puzzle.config.truth == Truth::TwoValues {
            form.convention.stand_ins = stand_ins(oracle, answer, &form)?;
        }
        let failure = oracle.tester_as(answer, &form)?.test(&cases, Mode::Batch)?.first;
        let passed = Some(failure.map_or(cases.len(), |failure| failure.index));
        if passed > best.0 {
            best = (passed, form.convention);
        }
        if passed == Some(cases.len()) {
            break;
        }
    }
    Ok(best.1)
}

/// What it gives for one case of each kind. None if that is the same.
fn stand_ins(oracle: &Oracle, answer: &BuiltAnswer, form: &Form) -> Result<Vec<StandIn>> {
    let (tester, mut stand_ins) = (oracle.tester_as(answer, form)?, Vec::new());
    for case in oracle.puzzle.distinct_outputs() {
        let expected = String::from_utf8_lossy(case.output.trim_ascii());
        let keep = &mut |_, run: &Run| {
            let output = tester.rule.output(run.first_call()).trim_ascii_end().into();
            let has_returned = !run.has_driver || run.first_call().returned.is_some();
            stand_ins
                .extend(has_returned.then(|| StandIn { expected: expected.to_string(), output }));
        };
        tester.test_watching(&[case.as_case()], Mode::Fresh, keep)?;
    }
    let are_distinct = matches!(&stand_ins[..], [a, b] if a.output != b.output);
    stand_ins.retain(|_| are_distinct);
    Ok(stand_ins)
}
