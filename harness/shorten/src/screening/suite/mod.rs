//! The cheap tests: examples, with the time that the original answer takes over each.

mod round;

use std::time::Duration;

use anyhow::Result;
use golf_judge::build::Advice;
use golf_judge::check::{Oracle, TestOutcome};
use golf_judge::exec::{Batching, Exec, Mode, Requests, Runner};
use golf_judge::pool;
use golf_judge::process::End;
use golf_judge::tools::Tools;
use golf_judge::verdict::Rule;
use golf_judge::workspace::Solution;

use self::round::Round;
use super::candidate_crate::{CandidateCrate, CrateRecipe};
use super::example::Example;
use super::pace::Pace;

/// A candidate may take this many times as long as the original, and a moment more.
pub const SLOWDOWN: u32 = 6;
pub const MOMENT: Duration = Duration::from_millis(20);
/// About what starting a process costs, which is not the answer's doing.
const START: Duration = Duration::from_millis(2);
/// How many examples are timed one by one, before they are taken in growing groups.
const TIMED_ALONE: usize = 24;
/// How many slow groups end the filling of a suite.
const MOST_SKIPPED: usize = 4;
const RESERVE_GROUP: usize = 200;

struct TimedExample<'a> {
    example: Example<'a>,
    cost: Duration,
    /// For a test on which a process for each candidate is quicker than a batch.
    pace: Option<Pace>,
}

/// Tests for candidates that are built in the same way.
pub struct Suite<'a> {
    oracle: &'a Oracle<'a>,
    pub recipe: CrateRecipe,
    /// A passing answer, and its build.
    original: (Solution, CandidateCrate),
    /// The latest to catch a candidate comes first.
    tests: Vec<TimedExample<'a>>,
    /// Further tests, for the few candidates that would be a new best. One that catches a candidate
    /// joins the others.
    reserve: Vec<TimedExample<'a>>,
    shortest: Shortest,
}

/// The lengths of the shortest candidate that has run to its end, and of one that passed the reserve.
/// Each job has a copy for a round, so that no verdict depends on which job is quicker.
#[derive(Clone, Copy)]
struct Shortest {
    finished: usize,
    vetted: usize,
}

/// Which of the candidates that pass the tests meet the reserve.
#[derive(Clone, Copy, PartialEq)]
pub enum Vetting {
    Shortest,
    All,
}

/// A candidate's index, and the test that it failed. Those of the reserve count on from the others.
type Screened = (usize, Option<usize>);

impl<'a> Suite<'a> {
    /// Gives `None` if the source does not build in this way.
    pub fn new(
        tools: &Tools,
        oracle: &'a Oracle<'a>,
        answer: &Solution,
        recipe: CrateRecipe,
    ) -> Result<Option<Self>> {
        let built = recipe.build_one(tools, answer)?;
        Ok(built.map(|built| Self {
            oracle,
            recipe,
            original: (answer.clone(), built),
            tests: Vec::new(),
            reserve: Vec::new(),
            shortest: Shortest { finished: usize::MAX, vetted: usize::MAX },
        }))
    }

    pub fn len(&self) -> usize {
        self.tests.len()
    }

    /// Takes as many of `examples` as the original gets through in `allowance`; returns the rest.
    pub fn fill(
        &mut self,
        tools: &Tools,
        examples: Vec<Example<'a>>,
        mut allowance: Duration,
    ) -> Result<Vec<Example<'a>>> {
        let (mut left, mut skipped, mut seen) = (Vec::new(), 0, 0);
        let mut examples = examples.into_iter();
        while skipped < MOST_SKIPPED && examples.len() > 0 {
            let size = if seen < TIMED_ALONE { 1 } else { seen / 2 };
            let group: Vec<Example<'a>> = examples.by_ref().take(size).collect();
            seen += size;
            let ((answer, built), cases) = (&self.original, Vec::from_iter(&group));
            let timed = self.run(tools, built, (0, answer), &cases, allowance + MOMENT)?;
            let cost = timed.cpu.saturating_sub(START);
            if timed.first.is_none() && cost <= allowance {
                allowance -= cost;
                let cost = cost / group.len() as u32;
                for example in group {
                    let pace = self.pace(tools, &example, cost)?;
                    self.tests.push(TimedExample { example, cost, pace });
                }
            } else {
                skipped += 1;
                left.extend(group);
            }
        }
        Ok(left.into_iter().chain(examples).collect())
    }

    /// Takes `examples` into the reserve, from the first, for as long as `allowance` lasts.
    pub fn fill_reserve(
        &mut self,
        tools: &Tools,
        examples: Vec<Example<'a>>,
        mut allowance: Duration,
    ) -> Result<()> {
        let ((answer, built), mut skipped) = (&self.original, 0);
        for group in examples.chunks(RESERVE_GROUP) {
            let timed = self.run(tools, built, (0, answer), &Vec::from_iter(group), MOMENT)?;
            let cost = timed.cpu.saturating_sub(START);
            if timed.first.is_none() && cost <= allowance {
                allowance -= cost;
                let cost = cost / group.len() as u32;
                self.reserve.extend(group.iter().cloned().map(|example| TimedExample {
                    example,
                    cost,
                    pace: None,
                }));
            } else if skipped == MOST_SKIPPED {
                break;
            } else {
                skipped += 1;
            }
        }
        Ok(())
    }

    fn pace(&self, tools: &Tools, example: &Example, cost: Duration) -> Result<Option<Pace>> {
        let ((answer, built), puzzle) = (&self.original, self.oracle.puzzle);
        let pays = cost > 2 * START || puzzle.has_no_input();
        if !pays || puzzle.judge.is_some() || !Pace::suits(&self.rule(answer)) {
            return Ok(None);
        }
        let mut requests = Requests::default();
        request(&mut requests, &built.prefix(0), self.rule(answer), example);
        let runner = tools.runner(&built.program, &self.original.0.form, &puzzle.config);
        Pace::of(|reader| Ok(runner.watched(&requests, 0, Some(reader))?.cost.cpu)).map(Some)
    }

    /// Makes the latest test the first.
    pub fn promote_last(&mut self) {
        let by = self.tests.len().min(1);
        self.tests.rotate_right(by);
        self.shortest.vetted = usize::MAX;
    }

    /// Which of `members` pass, each job building and running a share of them. `advice` gets what
    /// rustc suggests for those that do not compile.
    pub fn passing(
        &mut self,
        tools: &Tools,
        answers: &[Solution],
        members: Vec<usize>,
        vetting: Vetting,
        advice: &mut Vec<Advice>,
    ) -> Result<Vec<usize>> {
        if self.tests.is_empty() {
            return Ok(members);
        }
        let screen = |share: &Vec<usize>| -> Result<(Vec<Screened>, Shortest, Vec<Advice>)> {
            let mut round = Round { vetting, shortest: self.shortest, catchers: Vec::new() };
            let (mut screened, (crates, advice)) =
                (Vec::new(), self.recipe.build(tools, answers, share)?);
            for built in crates {
                screened.extend(self.screen(tools, &built, answers, &mut round)?);
            }
            Ok((screened, round.shortest, advice))
        };
        let (mut passed, mut catches) =
            (Vec::new(), vec![0; self.tests.len() + self.reserve.len()]);
        for share in pool::map(tools.jobs, &self.recipe.shares(tools.jobs, &members), screen) {
            let (screened, Shortest { finished, vetted }, more_advice) = share?;
            advice.extend(more_advice);
            self.shortest.finished = self.shortest.finished.min(finished);
            self.shortest.vetted = self.shortest.vetted.min(vetted);
            for (member, miss) in screened {
                match miss {
                    Some(test) => catches[test] += 1,
                    None => passed.push(member),
                }
            }
        }
        let mut has_caught = catches.split_off(self.tests.len()).into_iter().map(|count| count > 0);
        self.tests.extend(self.reserve.extract_if(.., |_| has_caught.next() == Some(true)));
        catches.resize(self.tests.len(), 1);
        let mut ranked: Vec<_> = catches.into_iter().zip(self.tests.drain(..)).collect();
        ranked.sort_by_key(|(catches, test)| *catches == 0 || test.cost > START);
        self.tests.extend(ranked.into_iter().map(|(_, test)| test));
        Ok(passed)
    }

    /// A test that one source fails.
    pub fn counterexample(&self, tools: &Tools, answer: &Solution) -> Result<Option<Example<'a>>> {
        let Some(built) = self.recipe.build_one(tools, answer)? else { return Ok(None) };
        let miss = self.first_miss(tools, &built, (0, answer))?;
        Ok(miss.map(|test| self.tests[test].example.clone()))
    }

    /// What each source prints on the tests, right or wrong.
    pub fn outputs(&self, tools: &Tools, answers: &[Solution]) -> Result<Vec<String>> {
        let mut outputs = vec![String::new(); answers.len()];
        for built in self.recipe.build_all(tools, answers)? {
            for &member in &built.members {
                let (batching, mut requests) = (Batching::default(), Requests::default());
                let runner = self.runner(tools, &built, &batching, 20 * MOMENT);
                let most = if runner.batches() { usize::MAX } else { TIMED_ALONE };
                let rule = self.rule(&answers[member]);
                for test in self.tests.iter().take(most) {
                    request(&mut requests, &built.prefix(member), rule, &test.example);
                }
                runner.run(&requests, Mode::Batch, &mut |_, run| {
                    outputs[member].push_str(&String::from_utf8_lossy(run.first_call().printed));
                    run.end != End::Timeout
                })?;
            }
        }
        Ok(outputs)
    }

    fn rule<'s>(&'s self, answer: &'s Solution) -> Rule<'s> {
        Rule::for_source(&self.oracle.puzzle.config, &answer.form, answer.source.text())
    }

    fn run(
        &self,
        tools: &Tools,
        built: &CandidateCrate,
        (member, answer): (usize, &Solution),
        examples: &[&Example],
        time_cap: Duration,
    ) -> Result<TestOutcome> {
        let batching = Batching::default();
        let mut tester =
            self.oracle.tester(self.runner(tools, built, &batching, time_cap), self.rule(answer));
        tester.prefix = built.prefix(member);
        tester.partner = self.tests.last().map(|test| test.example.as_case());
        tester.test(&Vec::from_iter(examples.iter().map(|it| it.as_case())), Mode::Batch)
    }

    fn runner<'r>(
        &'r self,
        tools: &'r Tools,
        built: &'r CandidateCrate,
        batching: &'r Batching,
        time_cap: Duration,
    ) -> Runner<'r> {
        let runner =
            tools.runner(&built.program, &self.original.0.form, &self.oracle.puzzle.config);
        Runner { batching: Some(batching), time_cap: Some(time_cap), ..runner }
    }
}

fn request(requests: &mut Requests, prefix: &[u8], rule: Rule, example: &Example) {
    let case = example.as_case();
    requests.push(rule.form, prefix, &vec![case; rule.calls()]);
    if let Some(cutoff) = rule.cutoff(&case) {
        requests.cut_off_last(cutoff);
    }
}
