//! An executor without processes, and the tests of the rule and the confirmation that use it.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;

use super::chance::Chance;
use super::confirm::{CaseOrigin, Confirmer};
use super::headroom::TimeUsed;
use super::tester::{Judge, Tester};
use crate::case::{Case, Cost, Input, NEXT_CALL, RETURNED, Run};
use crate::exec::{Exec, Frames, Mode, Requests};
use crate::process::End;
use crate::verdict::{FailureAt, Rule, Verdict};
use crate::workspace::{Config, Form};

/// What a fake program is asked.
struct FakeCall<'a> {
    input: &'a str,
    batched: bool,
    /// How many calls came before this one in its run.
    call: usize,
}

struct Fake<'a> {
    program: &'a dyn Fn(FakeCall) -> (String, End),
    has_driver: bool,
    is_trusted: &'a Cell<bool>,
}

impl Exec for Fake<'_> {
    fn run(
        &self,
        requests: &Requests,
        mode: Mode,
        wants_more: &mut dyn FnMut(usize, &Run) -> bool,
    ) -> Result<Duration> {
        let (batched, has_driver) = (mode == Mode::Batch && self.batches(), self.has_driver);
        for index in 0..requests.len() {
            let (mut stdout, mut end) = (String::new(), End::Exited(0));
            for (call, input) in requests.stdin(index).split(|&b| b == NEXT_CALL).enumerate() {
                let printed;
                (printed, end) =
                    (self.program)(FakeCall { input: str::from_utf8(input)?, batched, call });
                stdout += &printed;
                if !end.is_success() {
                    break;
                }
                stdout += &RETURNED.repeat(if has_driver { 2 } else { 0 });
            }
            // It is charged a second for each byte that it prints.
            let charged = Duration::from_secs(stdout.len() as u64);
            let (stdout, stderr) = (stdout.as_bytes().into(), Vec::new().into());
            let cost = Cost { charged, ..Cost::default() };
            if !wants_more(index, &Run { end, stdout, stderr, cost, has_driver, batched }) {
                break;
            }
        }
        Ok(Duration::ZERO)
    }

    fn batches(&self) -> bool {
        self.is_trusted.get()
    }

    fn distrust_batch(&self, _: Input) {
        self.is_trusted.set(false);
    }
}

/// Takes any output that starts with the input.
struct AnyEnding;

impl Judge for AnyEnding {
    fn nearest(&self, all: &Frames, _: &str) -> Result<Frames> {
        let nearest = |at| &all[at + if all[at + 2].starts_with(&all[at]) { 2 } else { 1 }];
        Ok((0..all.len()).step_by(3).map(nearest).collect())
    }
}

/// The puzzle is to print the input, for the inputs `0..100`.
#[derive(Default)]
struct Echo {
    is_function: bool,
    has_judge: bool,
    /// The source from which its chance is read.
    source: &'static str,
}

struct Found {
    failure: Option<FailureAt>,
    still_batches: bool,
    slowness: Option<String>,
}

impl Echo {
    fn check(&self, program: impl Fn(FakeCall) -> (String, End)) -> Found {
        let declared = if self.is_function { "type = 'fn()'\ncall = ''" } else { "" };
        let (config, form): (_, Form) = (Config::default(), toml::from_str(declared).unwrap());
        let is_trusted = &Cell::new(true);
        let tester = Tester {
            exec: Box::new(Fake { program: &program, has_driver: self.is_function, is_trusted }),
            rule: Rule::new(&config, &form),
            judge: self.has_judge.then_some(&AnyEnding),
            partner: Some(Case::new(&b"0"[..], b"0")),
            prefix: Vec::new(),
            name: "echo",
        };
        let texts: Frames = (0..100).map(|number| number.to_string()).collect();
        let named = |text| Case { name: str::from_utf8(text).unwrap(), ..Case::new(text, text) };
        let cases: Vec<_> = texts.iter().map(named).collect();
        let origin = CaseOrigin::Generated { start: 0, truth: &|input| Ok(input.text.into()) };
        let confirmer = Confirmer {
            tester,
            chance: Chance::of(self.source),
            origin,
            spare_time: Duration::from_millis(1),
        };
        let mut used = Vec::new();
        let time =
            &mut |at, run: &Run| used.push((TimeUsed::by(run, cases[at], &config), cases[at]));
        let failure = confirmer.first_failure(&cases, time).unwrap();
        let slowness = TimeUsed::note(used.into_iter(), &config);
        Found { failure, still_batches: is_trusted.get(), slowness }
    }
}

impl Found {
    fn verdict(&self) -> Option<(usize, Verdict)> {
        self.failure.as_ref().map(|found| (found.index, found.failure.verdict))
    }
}

fn prints(text: impl ToString) -> (String, End) {
    (text.to_string(), End::Exited(0))
}

#[test]
fn each_end_gives_its_verdict_for_a_right_and_a_wrong_output() {
    use Verdict::*;
    for (end, if_right, if_wrong) in [
        (End::Exited(0), None, WrongAnswer),
        (End::Exited(101), None, Crash),
        (End::Signalled(libc::SIGSEGV), None, Crash),
        (End::Timeout, Some(Timeout), Timeout),
        (End::OutputLimit, Some(OutputLimit), OutputLimit),
        (End::MemoryLimit, Some(MemoryLimit), MemoryLimit),
    ] {
        for (output, verdict) in [("27", if_right), ("x", Some(if_wrong))] {
            let found = Echo::default()
                .check(|it| if it.input == "27" { (output.into(), end) } else { prints(it.input) });
            assert_eq!(found.verdict(), verdict.map(|verdict| (27, verdict)), "{end} {output}");
        }
    }
}

#[test]
fn a_pass_that_used_over_half_of_its_limit_is_noted() {
    assert_eq!(Echo::default().check(|it| prints(it.input)).slowness, None);
    let slow = Echo::default().check(|it| prints(if it.input == "27" { "27  " } else { it.input }));
    assert_eq!(slow.verdict(), None);
    insta::assert_snapshot!(slow.slowness.unwrap(), @"it used over half of its time limit (80% on the case 27); for a slower machine, raise `timeout` in puzzle.toml");
}

#[test]
fn a_function_must_return_and_be_right_every_time() {
    let echo = Echo { is_function: true, ..Echo::default() };
    assert_eq!(echo.check(|it| prints(it.input)).verdict(), None);
    for (end, verdict) in [(End::Exited(101), Verdict::Crash), (End::Timeout, Verdict::Timeout)] {
        assert_eq!(echo.check(|it| (it.input.into(), end)).verdict(), Some((0, verdict)));
    }
    let tires = echo.check(|it| prints(if it.call > 0 { "" } else { it.input }));
    assert!(tires.failure.unwrap().failure.message.contains("reusable"));
    let first = std::cell::RefCell::new(String::new());
    let remembers = echo.check(|it| {
        if it.call == 0 {
            first.replace(it.input.into());
        }
        prints(first.borrow())
    });
    assert_eq!(remembers.verdict(), Some((1, Verdict::WrongAnswer)));
}

#[test]
fn a_judge_accepts_other_outputs_and_its_rejection_comes_before_a_later_failure() {
    let echo = Echo { has_judge: true, ..Echo::default() };
    assert_eq!(echo.check(|it| prints(format!("{}!", it.input))).verdict(), None);
    let found = echo.check(|it| match it.input {
        "5" => prints("x"),
        "9" => (String::new(), End::Timeout),
        input => prints(format!("{input}!")),
    });
    assert_eq!(found.verdict(), Some((5, Verdict::WrongAnswer)));
}

#[test]
fn a_fresh_process_overrules_the_batch_both_ways() {
    let shy = Echo::default().check(|it| prints(if it.batched { "x" } else { it.input }));
    assert_eq!((shy.verdict(), shy.still_batches), (None, false));
    let sly = Echo::default().check(|it| prints(if it.batched { it.input } else { "x" }));
    assert_eq!((sly.verdict(), sly.still_batches), (Some((0, Verdict::WrongAnswer)), false));
}

/// A program that is wrong on those of its runs with the input 71 that `is_wrong` picks.
fn gambler(is_wrong: impl Fn(usize) -> bool) -> impl Fn(FakeCall) -> (String, End) {
    let runs = Cell::new(0);
    move |it| {
        prints(if it.input == "71" && is_wrong(runs.replace(runs.get() + 1)) {
            "x"
        } else {
            it.input
        })
    }
}

#[test]
fn a_wrong_output_seen_once_is_never_forgiven() {
    let found = Echo::default().check(gambler(|run| run == 0));
    assert_eq!((found.verdict(), found.still_batches), (Some((71, Verdict::WrongAnswer)), true));
    let failure = found.failure.unwrap().failure;
    assert_eq!((&*failure.output, failure.other_output.as_deref()), ("x", Some("71")));
}

#[test]
fn only_an_answer_that_can_draw_on_chance_is_run_again_and_again() {
    let lucky = Echo { source: "HashSet", ..Echo::default() };
    for unlucky in [31, 999] {
        assert_eq!(
            lucky.check(gambler(|run| run == unlucky)).verdict(),
            Some((71, Verdict::WrongAnswer))
        );
    }
    assert_eq!(lucky.check(gambler(|_| false)).verdict(), None);
    assert_eq!(Echo::default().check(gambler(|run| run > 0)).verdict(), None);
}
