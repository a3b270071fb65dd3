//! From a run that did not pass to a failure that a person can act on.

use bytesize::ByteSize;

use super::failure::{Failure, Verdict};
use super::rule::{Decision, Rule};
use crate::case::{Case, Run};
use crate::process::End;
use crate::visible::around;
use crate::workspace::{ExitStatus, TimeLimit};

/// `None` if the run passes. `cases` has one case for each call.
pub fn explain(rule: &Rule, cases: &[Case], run: &Run) -> Option<Failure> {
    let call = match rule.decide(cases, run) {
        Decision::Pass => return None,
        Decision::Differs { call } => call,
        Decision::CutShort => 0,
    };
    if let Some(misfit) = cases.iter().find_map(|&case| misfit(rule, case)) {
        return Some(misfit);
    }
    let (config, end) = (rule.config, run.end);
    let limit = |limit: &dyn std::fmt::Display, key| {
        format!("it {end}: the limit is {limit} (`{key}` in puzzle.toml)")
    };
    let (verdict, headline) = match end {
        End::Timeout => {
            let TimeLimit { time, key } = config.time_limit(cases[0].timeout);
            let [time, more] = [time, 2 * time].map(humantime::format_duration);
            (
                Verdict::Timeout,
                format!("{}; to raise it, write `{key} = \"{more}\"`", limit(&time, key)),
            )
        }
        End::OutputLimit => (Verdict::OutputLimit, limit(&ByteSize(config.output), "output")),
        End::MemoryLimit => (Verdict::MemoryLimit, limit(&ByteSize(config.memory), "memory")),
        End::Exited(0) if rule.must_go_on() => {
            (Verdict::WrongAnswer, "it stopped, but this puzzle's output is endless".into())
        }
        _ if !rule.has_returned(cases, run) && !rule.must_go_on() => (
            Verdict::Crash,
            format!("it {end}, but a function must return, each time that it is called"),
        ),
        End::Exited(0) if call > 0 => {
            let next = around(cases[call].input.text.trim_ascii_end(), 0, 60);
            let headline = format!(
                "it was wrong when called again, with `{next}`: a function must be reusable"
            );
            (Verdict::WrongAnswer, headline)
        }
        End::Exited(0) | End::Stopped => (Verdict::WrongAnswer, String::new()),
        _ if config.exit_status == ExitStatus::Zero => {
            (Verdict::Crash, format!("it {end}, which `exit-status` in puzzle.toml forbids"))
        }
        _ => (Verdict::Crash, format!("it {end}")),
    };
    let stderr = tidy_stderr(&run.stderr);
    let was_jailed =
        ["kind: PermissionDenied", "kind: Unsupported"].iter().any(|sign| stderr.contains(sign));
    let hint =
        if was_jailed { "; answers may not use files, sockets or other processes" } else { "" };
    let output = rule.output(run.calls().nth(call).unwrap_or_default());
    Some(Failure {
        verdict,
        message: format!("{headline}{hint}\n{stderr}").trim().into(),
        is_transient: end.is_transient(),
        ..mismatch(rule, Case { input: cases[0].input, ..cases[call] }, output)
    })
}

/// The failure of a function whose own signature cannot take the input.
pub fn misfit(rule: &Rule, case: Case) -> Option<Failure> {
    let (signature, given) = (rule.form.own_signature()?, rule.form.spelled_input(case.input.text));
    let cause = signature.words(&String::from_utf8_lossy(&given)).err()?;
    let input = String::from_utf8_lossy(case.input.text);
    let message =
        format!("the input does not fit `{signature}`: {cause}; change the signature, or the case");
    Some(Failure { input: input.into(), ..Failure::new(Verdict::WrongAnswer, message) })
}

/// The wrong answer that `output` is to `case`.
pub fn mismatch(rule: &Rule, case: Case, output: &[u8]) -> Failure {
    let expected = rule.expected(&case);
    let comparison = rule.config.comparison_for(case.name);
    Failure {
        input: String::from_utf8_lossy(case.input.text).into(),
        args: case.input.list(),
        call: rule.form.own_signature().and_then(|signature| {
            let given = rule.form.spelled_input(case.input.text);
            Some(Failure::excerpt(
                signature.shown_call(&String::from_utf8_lossy(&given)).ok()?.as_bytes(),
            ))
        }),
        expected: Failure::excerpt(&comparison.nearest(&expected, output)),
        output: Failure::excerpt(output),
        diff: rule.diff(&case, output),
        ..Failure::new(Verdict::WrongAnswer, String::new())
    }
}

/// stderr without what differs from run to run, or cannot be acted on here.
pub fn tidy_stderr(stderr: &[u8]) -> String {
    let without_thread_id = |line: &str| match line.split_once(") panicked at ") {
        Some((thread, place)) if thread.starts_with("thread '") => {
            format!("panicked at {}", place.trim_start_matches("<anon>:"))
        }
        _ => line.into(),
    };
    let stderr = String::from_utf8_lossy(stderr);
    let lines = stderr.trim().split('\n');
    let lines = lines.filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    lines.map(without_thread_id).collect::<Vec<_>>().join("\n")
}
