//! One failure: the input, the diff, what the program or compiler said, and how to see it again.

use std::fmt::Write;

use super::{BAD, DIM, GOOD, RerunHint, STRONG, paint};
use crate::report::{Failure, Report, SolutionReport, Verdict};
use crate::verdict::Change;
use crate::visible::{around, first_lines, visible};
use crate::workspace::Function;

/// `hint` is `None` for a source that no file holds.
pub fn failure(puzzle: &str, solution: &SolutionReport, hint: Option<&RerunHint>) -> String {
    let Some(failure) = &solution.failure else { return String::new() };
    let selector = format!("{puzzle}/{}", solution.name);
    let mut text = heading(&selector, failure.verdict.name(), failure) + &input_and_diff(failure);
    let (label, most) = match failure.verdict {
        Verdict::CompileError
            if matches!(solution.settled.function, Some(Function::Untyped(_))) =>
        {
            ("cause", 7)
        }
        Verdict::CompileError => ("rustc", 14),
        Verdict::WrongAnswer
            if failure.other_output.is_none()
                && !failure.diff.is_empty()
                && !failure.message.starts_with("it ") =>
        {
            ("stderr", 7)
        }
        _ => ("cause", 7),
    };
    text += &section(label, first_lines(&failure.message, most));
    text += &two_outputs(failure);
    if let Some(hint) = hint {
        text += &section("repeat", [hint.command(&selector, failure)]);
    }
    if failure.verdict == Verdict::Disputed {
        text += &section("settle", ways_to_settle(puzzle, &selector, hint));
    }
    text
}

fn ways_to_settle(puzzle: &str, selector: &str, hint: Option<&RerunHint>) -> [String; 3] {
    let pin = match hint {
        Some(hint) => format!("pin it: {}", hint.golf(&["prove"], Some(selector), &["--pin"])),
        None => "add it to the cases".into(),
    };
    [
        "the reference gives the expected output, but this input was derived from the cases".into(),
        format!("if it is legal, {pin}"),
        visible(format!(
            "if not, rule it out: an `assert!` in the reference, or a line such as \
             `inputs = [\"1..=12\"]` in cases/{puzzle}/puzzle.toml"
        )),
    ]
}

/// Why each piece of known-wrong material was rejected, without what varies between compilers.
pub fn known_wrong(report: &Report) -> String {
    let rejected = report.puzzles.iter().flat_map(|puzzle| &puzzle.known_wrong);
    let render = |crate::report::Rejected { path, failure }: &_| {
        let is_illegal_input = !path.to_lowercase().ends_with(".rs") && failure.diff.is_empty();
        let outcome = if is_illegal_input { "refused" } else { failure.verdict.name() };
        let refusal = if is_illegal_input { first_lines(&failure.message, 3) } else { Vec::new() };
        format!(
            "{}{}{}\n",
            heading(path, outcome, failure),
            input_and_diff(failure),
            section("stderr", refusal)
        )
    };
    rejected.map(render).collect()
}

/// Two outputs of an answer that varies, from the first line in which they differ.
pub fn two_outputs(failure: &Failure) -> String {
    let (one, Some(other)) = (&failure.output, &failure.other_output) else { return String::new() };
    let lines = [one, other].map(|output| output.split_inclusive('\n'));
    let same = lines[0].clone().zip(lines[1].clone()).take_while(|(a, b)| a == b);
    let skipped: usize = same.map(|(line, _)| line.len()).sum();
    let shown = |label, output: &str| {
        let cut = (skipped > 0).then(|| paint(DIM, "…"));
        let nothing = (output.len() == skipped).then(|| paint(DIM, "(nothing)"));
        section(label, cut.into_iter().chain(first_lines(&output[skipped..], 4)).chain(nothing))
    };
    shown("run 1", one) + &shown("run 2", other)
}

fn heading(name: &str, outcome: &str, failure: &Failure) -> String {
    let case = failure.case.as_ref().map(|case| format!(" on the case {}", visible(case)));
    format!(
        "{} {}: {outcome}{}\n",
        paint(BAD, "✗"),
        paint(STRONG, visible(name)),
        case.unwrap_or_default()
    )
}

fn input_and_diff(failure: &Failure) -> String {
    let input = match first_lines(&failure.input, 6) {
        lines if lines.is_empty() && failure.has_input() && failure.args.is_none() => {
            vec![paint(DIM, "(empty)")]
        }
        lines => lines,
    };
    let args = failure.args.iter().map(|args| around(format!("{args:?}").as_bytes(), 0, 200));
    let call = failure.call.iter().map(|call| around(call.as_bytes(), 0, 200));
    let argument = failure.argument.iter().flat_map(|argument| first_lines(argument, 12));
    let args =
        if failure.argument.is_some() { section("for", argument) } else { section("args", args) };
    args + &section("input", input) + &section("call", call) + &diff(failure)
}

pub fn diff(failure: &Failure) -> String {
    let diff = failure.diff.iter().map(|line| match line.change {
        Change::Same => line.to_string(),
        Change::Missing => paint(GOOD, line),
        Change::Extra => paint(BAD, line),
        Change::Note => paint(DIM, line),
    });
    let legend = (!failure.diff.is_empty()).then(|| paint(DIM, "(- expected, + printed)"));
    section("diff", legend.into_iter().chain(diff))
}

/// Lines behind a gutter, so that none of them can pass for the report's own.
pub fn section(label: &str, lines: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for (index, line) in lines.into_iter().enumerate() {
        let gutter = format!("{:<6} │", if index == 0 { label } else { "" });
        let _ = writeln!(text, "  {} {line}", paint(DIM, gutter));
    }
    text
}
