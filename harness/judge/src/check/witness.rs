//! A trusted answer, which says what is right for derived inputs. Nobody knows that those are
//! legal, so one is dropped at any sign that it is not.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::answer::BuiltAnswer;
use super::chance::Chance;
use super::oracle::Oracle;
use super::plan::Plan;
use super::tester::Judge;
use crate::case::{Call, Case, Cutoff, Input, Run};
use crate::derive::{Derived, Deriver, Reach};
use crate::exec::{Exec, Mode, Requests, Runner};
use crate::process::End;
use crate::tools::Tools;
use crate::workspace::{Solution, StoredCase};

/// What one input may take, beyond what the examples do.
const MOMENT: Duration = Duration::from_millis(30);
/// After so many inputs that take too long, the rest are likely to.
pub(super) const MOST_SLOW: usize = 3;
const LONGEST_OUTPUT: usize = 32 << 10;
/// How often one that can draw on chance must give the same.
const STEADY_RUNS: usize = 16;
/// How often a judge that panics is started again.
const MOST_JUDGE_RUNS: usize = 64;

pub struct Witness<'a> {
    pub(super) tools: &'a Tools,
    pub(super) oracle: &'a Oracle<'a>,
    answer: BuiltAnswer<'a>,
    pub(super) deriver: Option<Deriver<'a>>,
    pub(super) reach: Reach,
    /// The reference, if that is another answer. What it refuses is illegal.
    gate: Option<Box<Self>>,
    /// Whether it ends abnormally on stored cases too, so that this is no refusal.
    may_crash: bool,
    pub(super) time_cap: Duration,
}

/// A derived input, and what the witness gave for it.
#[derive(Clone)]
pub struct Testimony {
    pub(super) derived: Derived,
    expected: Vec<u8>,
}

impl Testimony {
    pub fn as_case(&self) -> Case<'_> {
        Case::new(Input::unpack(&self.derived.input), &self.expected)
    }
}

impl<'a> Witness<'a> {
    /// `trusted` is settled, and passes the stored cases.
    pub fn new(
        tools: &'a Tools,
        oracle: &'a Oracle<'a>,
        trusted: &Solution,
        reach: Reach,
    ) -> Result<Self> {
        let built = || BuiltAnswer::new(tools, oracle.puzzle, trusted, Plan::default());
        let mut witness = Self {
            tools,
            oracle,
            answer: built(),
            deriver: None,
            reach,
            gate: None,
            may_crash: false,
            time_cap: MOMENT,
        };
        // A golfed answer may mean to wrap, and a far input that does only costs bytes.
        let is_strict = witness.answer.is_reference && reach == Reach::Near;
        if is_strict {
            witness.answer = built().checking_overflow();
        }
        if !witness.try_examples()? && is_strict {
            witness.answer = built();
            witness.try_examples()?;
        }
        witness.deriver =
            Deriver::new(oracle.puzzle, Some(trusted), witness.takes_arguments_apart()?);
        let reference = oracle.reference.as_ref().filter(|_| !witness.answer.is_reference);
        if let Some(reference) = reference.filter(|_| !oracle.puzzle.is_endless()) {
            witness.gate = Some(Self::new(tools, oracle, &reference.solution, reach)?.into());
        }
        Ok(witness)
    }

    /// Learns how it ends and how long it takes. Says whether it passed.
    fn try_examples(&mut self) -> Result<bool> {
        if self.answer.program()?.is_err() {
            return Ok(false);
        }
        let puzzle = self.oracle.puzzle;
        let least = puzzle.cheapest_case().map_or(0, StoredCase::size_class);
        let small = puzzle.cases.iter().filter(|case| case.size_class() <= least.max(4)).take(100);
        let cases = Vec::from_iter(small.map(StoredCase::as_case));
        let mut may_crash = false;
        let watch =
            &mut |_, run: &Run| may_crash |= !matches!(run.end, End::Exited(0) | End::Stopped);
        let outcome =
            self.oracle.tester_of(&self.answer)?.test_watching(&cases, Mode::Batch, watch)?;
        (self.may_crash, self.time_cap) = (may_crash, MOMENT + outcome.cpu.min(10 * MOMENT));
        Ok(outcome.first.is_none())
    }

    /// Whether a case's output is what it prints for each argument alone, one after another.
    fn takes_arguments_apart(&self) -> Result<bool> {
        let lists = self
            .oracle
            .puzzle
            .cases
            .iter()
            .filter(|case| case.args.is_some())
            .map(StoredCase::as_case);
        let several =
            lists.filter(|case| case.input.arguments().count() > 1 && case.input.text.is_empty());
        let Some(case) = several.min_by_key(|case| case.input.size()) else { return Ok(false) };
        let alone =
            Vec::from_iter(case.input.arguments().map(|argument| [argument, b"\0"].concat()));
        let inputs = alone.iter().map(|argument| Input { text: b"", args: Some(argument) });
        let (rule, mut printed) = (self.answer.rule(), Vec::new());
        let runner = Runner { time_cap: Some(self.time_cap), ..self.answer.runner()? };
        runner.run(&Requests::of(rule.form, inputs), Mode::Batch, &mut |_, run| {
            printed.extend_from_slice(&run.stdout);
            run.end != End::Timeout
        })?;
        Ok(rule.accepts(&case, Call { printed: &printed, returned: None }))
    }

    /// Whether, given enough time, it speaks of every legal input.
    pub fn knows_all(&self) -> bool {
        !self.oracle.puzzle.is_endless() && self.deriver.as_ref().is_some_and(Deriver::lists_all)
    }

    /// Whether these and the stored cases are every legal input.
    pub fn has_covered(&self, testimony: &[Testimony]) -> bool {
        let count = |deriver: &Deriver| deriver.inputs(self.reach, 0).count();
        self.knows_all() && self.deriver.as_ref().map(count) == Some(testimony.len())
    }

    /// Its word on `count` inputs, or on as many as it gets through in about `time`. Those that
    /// are most like the examples come first. Any seed but 0 asks for more of an endless output.
    pub fn testify(&self, count: usize, seed: u64, time: Duration) -> Result<Vec<Testimony>> {
        let puzzle = self.oracle.puzzle;
        let again = puzzle.cases.iter().filter(|_| puzzle.is_endless());
        let again = again.map(|case| Derived::plain(case.as_case().input.packed().into()));
        let deriver = self.deriver.iter().filter(|_| !puzzle.has_no_input());
        let derived = deriver.flat_map(|deriver| deriver.inputs(self.reach, seed));
        let mut inputs = Vec::from_iter(again.chain(derived).take(count));
        inputs.sort_by_key(|input| input.level);

        let levels = Vec::from_iter(inputs.chunk_by(|a, b| a.level == b.level));
        let (mut all, mut left) = (Vec::new(), time);
        for (done, level) in levels.iter().enumerate() {
            let mut slow = 0;
            let spent = in_parts(level.len(), left / (levels.len() - done) as u32, |part| {
                let heard = self.hear(&level[part], seed > 0)?;
                slow += heard.slow;
                all.extend(heard.testimony);
                Ok((heard.time, slow < MOST_SLOW))
            })?;
            left = left.saturating_sub(spent);
        }
        Ok(all)
    }

    /// Its output for one input, unless it refuses that.
    pub fn output_for(&self, input: Input) -> Result<Option<Vec<u8>>> {
        let (mut outputs, _) = self.outputs(&[input], Mode::Fresh, false)?;
        Ok(outputs.pop().and_then(Output::given))
    }

    pub(super) fn hear(&self, inputs: &[Derived], is_long: bool) -> Result<Heard> {
        let mut heard = Heard::default();
        let mut asked = Vec::from_iter(inputs);
        if let Some(gate) = &self.gate {
            let outputs = gate.outputs_for(&asked, false, &mut heard)?;
            let mut is_taken = outputs.iter().map(Option::is_some);
            asked.retain(|_| is_taken.next() == Some(true));
        }
        let outputs = self.outputs_for(&asked, is_long, &mut heard)?;
        let both = asked.into_iter().cloned().zip(outputs);
        let mut all = Vec::from_iter(
            both.filter_map(|(derived, it)| Some(Testimony { derived, expected: it? })),
        );

        // Where chance decides, as between equals in a hash table, there is no one right output.
        let Solution { source, form, .. } = &self.answer.solution;
        let gambles =
            Chance::of_answer(source.text(), form).source.is_some() && self.oracle.judge.is_none();
        for _ in 0..if gambles { STEADY_RUNS } else { 0 } {
            let asked = Vec::from_iter(all.iter().map(|it| &it.derived));
            let mut again = self.outputs_for(&asked, is_long, &mut heard)?.into_iter();
            let tester = self.oracle.tester_of(&self.answer)?;
            let is_same =
                |it: &Testimony, new: Vec<u8>| tester.is_right(it.as_case(), &new).unwrap_or(false);
            all.retain(|it| again.next().flatten().is_some_and(|new| is_same(it, new)));
        }
        heard.testimony = self.judged(all, &mut { MOST_JUDGE_RUNS })?;
        Ok(heard)
    }

    fn outputs_for(
        &self,
        asked: &[&Derived],
        is_long: bool,
        heard: &mut Heard,
    ) -> Result<Vec<Option<Vec<u8>>>> {
        let inputs = Vec::from_iter(asked.iter().map(|it| Input::unpack(&it.input)));
        let (outputs, time) = self.outputs(&inputs, Mode::Batch, is_long)?;
        heard.slow += outputs.iter().filter(|it| matches!(it, Output::Slow)).count();
        heard.time += time;
        Ok(outputs.into_iter().map(Output::given).collect())
    }

    /// One for each input, until too many are slow.
    fn outputs(
        &self,
        inputs: &[Input],
        mode: Mode,
        is_long: bool,
    ) -> Result<(Vec<Output>, Duration)> {
        let (rule, cutoff) = (self.answer.rule(), self.cutoff(is_long));
        let mut requests = Requests::default();
        for &input in inputs {
            requests.push(rule.form, b"", &[Case::new(input, b"")]);
            requests.cut_off_last(cutoff);
        }
        let time_cap = Some(self.time_cap * if is_long && cutoff.prefix.is_some() { 5 } else { 1 });
        let (mut outputs, mut slow) = (Vec::new(), 0);
        let time =
            Runner { time_cap, ..self.answer.runner()? }.run(&requests, mode, &mut |at, run| {
                let mut call = run.first_call();
                let is_whole = match (run.end, cutoff.prefix) {
                    (End::Exited(0), _) => !run.has_driver || call.returned.is_some(),
                    (End::Stopped, _) => true,
                    (_, Some(prefix)) => {
                        call.printed = prefix.whole_pieces(call.printed);
                        !call.printed.is_empty()
                    }
                    (End::Timeout, None) => {
                        outputs.push(Output::Slow);
                        slow += 1;
                        return slow < MOST_SLOW;
                    }
                    (end, None) => {
                        self.may_crash && matches!(end, End::Exited(_) | End::Signalled(_))
                    }
                };
                let is_usable = is_whole
                    && (cutoff.prefix.is_some() || rule.output(call).len() <= LONGEST_OUTPUT);
                let expected = is_usable.then(|| rule.expected_from(call));
                let expected = expected.filter(|it| rule.accepts(&Case::new(inputs[at], it), call));
                outputs.push(expected.map_or(Output::Refused, Output::Given));
                true
            })?;
        Ok((outputs, time))
    }

    /// How much of an endless output is taken.
    fn cutoff(&self, is_long: bool) -> Cutoff {
        let (times, least) = match self.reach {
            Reach::Near => (2, 0),
            Reach::Far if is_long => (200, 2000),
            Reach::Far => (20, 200),
        };
        let cases = self.oracle.puzzle.cases.iter().filter(|_| self.oracle.puzzle.is_endless());
        let longest = cases.max_by_key(|case| case.output.len());
        let prefix = longest.and_then(|case| self.answer.rule().cutoff(&case.as_case())?.prefix);
        Cutoff { prefix: prefix.map(|it| it.stretched(times, least)), ..Cutoff::default() }
    }

    /// Without those on which the puzzle's judge panics, or rejects even the witness.
    fn judged(&self, mut all: Vec<Testimony>, runs_left: &mut usize) -> Result<Vec<Testimony>> {
        let Some(judge) = self.oracle.judge.as_ref().filter(|_| !all.is_empty()) else {
            return Ok(all);
        };
        let Some(left) = runs_left.checked_sub(1) else { return Ok(Vec::new()) };
        *runs_left = left;
        let cases = all.iter().map(Testimony::as_case);
        let triples =
            cases.flat_map(|it| [it.input.for_judge(), it.expected.into(), it.expected.into()]);
        match judge.nearest(&triples.collect(), &self.answer.solution.path) {
            Ok(nearest) => {
                let mut nearest = nearest.iter().map(<[u8]>::trim_ascii_end);
                all.retain(|it| nearest.next() == Some(it.expected.trim_ascii_end()));
                Ok(all)
            }
            Err(_) if all.len() == 1 => Ok(self.tools.cancel.check().map(|()| Vec::new())?),
            Err(_) => {
                let second = all.split_off(all.len() / 2);
                Ok([self.judged(all, runs_left)?, self.judged(second, runs_left)?].concat())
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Heard {
    pub testimony: Vec<Testimony>,
    slow: usize,
    pub time: Duration,
}

enum Output {
    Given(Vec<u8>),
    Refused,
    Slow,
}

impl Output {
    fn given(self) -> Option<Vec<u8>> {
        if let Self::Given(output) = self { Some(output) } else { None }
    }
}

/// Gives `work` growing parts of `0..count`, until it has spent about `time`. It says what each
/// took, and whether to go on. The time is the processor's, which a busy machine does not stretch.
pub(super) fn in_parts(
    count: usize,
    time: Duration,
    mut work: impl FnMut(Range<usize>) -> Result<(Duration, bool)>,
) -> Result<Duration> {
    let (mut done, mut spent, mut size, mut goes_on) = (0, Duration::ZERO, 16, true);
    while goes_on && done < count && spent < time {
        let end = count.min(done + size);
        let took;
        (took, goes_on) = work(done..end)?;
        (done, spent) = (end, spent + took);
        let affordable = time.saturating_sub(spent).div_duration_f64(spent) * done as f64;
        size = (affordable as usize).clamp(1, 8 * done);
    }
    Ok(spent)
}
