//! The cheap tests: examples, with the time that the original answer takes over each.

use std::time::Duration;

use anyhow::{Context, Result};

use super::candidate_crate::{CandidateCrate, Packer, prefix};
use crate::build::Settings;
use crate::case::Case;
use crate::check::{Oracle, Tested};
use crate::exec::{Batching, Exec, Mode, Requests, Runner};
use crate::pool;
use crate::process::End;
use crate::tools::Tools;
use crate::verdict::Rule;
use crate::workspace::{Form, Solution};

/// A candidate may take this many times as long as the original, and a moment more.
const SLOWDOWN: u32 = 8;
const MOMENT: Duration = Duration::from_millis(20);
/// About what starting a process costs, which is not the answer's doing.
const START: Duration = Duration::from_millis(2);
/// The first few tests are run apart from the rest: they catch nearly all that is wrong.
const FRONT: usize = 4;
/// How many examples are timed one by one, before they are taken in growing groups.
const TIMED_ALONE: usize = 24;
/// How many slow groups end the filling of a suite.
const MOST_SKIPPED: usize = 4;

/// A case that owns its bytes.
#[derive(Clone)]
pub struct Example {
    pub name: String,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

impl From<Case<'_>> for Example {
    fn from(case: Case) -> Self {
        Self {
            name: case.name.into(),
            input: case.input.text.into(),
            expected: case.expected.into(),
        }
    }
}

impl Example {
    fn as_case(&self) -> Case<'_> {
        Case { name: &self.name, ..Case::new(&self.input[..], &self.expected) }
    }
}

struct Test {
    example: Example,
    cost: Duration,
}

/// Tests for candidates that are built with the same settings.
pub struct Suite<'a> {
    oracle: &'a Oracle<'a>,
    pub form: &'a Form,
    pub settings: Settings,
    /// The original answer, built as the candidates are.
    original: CandidateCrate,
    /// The latest to catch a candidate comes first.
    tests: Vec<Test>,
}

impl<'a> Suite<'a> {
    pub fn new(
        tools: &Tools,
        oracle: &'a Oracle<'a>,
        original: &'a Solution,
        settings: Settings,
    ) -> Result<Self> {
        let Solution { form, source, path, .. } = original;
        let packer = Packer { tools, form, settings };
        let original = packer.build(&[source.text()], vec![0])?.pop().with_context(|| {
            format!("{path}: it does not build inside a module, as shortening needs; remove what only a crate may hold, such as `#![no_main]`")
        })?;
        Ok(Self { oracle, form, settings, original, tests: Vec::new() })
    }

    pub fn len(&self) -> usize {
        self.tests.len()
    }

    /// Takes as many of `examples` as the original gets through in `allowance`; returns the rest.
    pub fn fill(
        &mut self,
        tools: &Tools,
        examples: Vec<Example>,
        mut allowance: Duration,
    ) -> Result<Vec<Example>> {
        let (mut left, mut skipped, mut seen) = (Vec::new(), 0, 0);
        let mut examples = examples.into_iter();
        while skipped < MOST_SKIPPED && examples.len() > 0 {
            let size = if seen < TIMED_ALONE { 1 } else { seen / 2 };
            let group: Vec<Example> = examples.by_ref().take(size).collect();
            seen += size;
            let timed = self.run(
                tools,
                &self.original,
                0,
                &group.iter().collect::<Vec<_>>(),
                allowance + MOMENT,
            )?;
            let cost = timed.cpu.saturating_sub(START);
            if timed.first.is_none() && cost <= allowance {
                allowance -= cost;
                let cost = cost / group.len() as u32;
                self.tests.extend(group.into_iter().map(|example| Test { example, cost }));
            } else {
                skipped += 1;
                left.extend(group);
            }
        }
        Ok(left.into_iter().chain(examples).collect())
    }

    /// Which of `members` pass, each job building and running a share of them.
    pub fn passing(
        &mut self,
        tools: &Tools,
        sources: &[&str],
        members: Vec<usize>,
    ) -> Result<Vec<usize>> {
        if self.tests.is_empty() {
            return Ok(members);
        }
        let packs = self.build(tools, sources, &members)?;
        let runs: Vec<_> =
            packs.iter().flat_map(|pack| pack.members.iter().map(move |&m| (pack, m))).collect();
        let misses =
            pool::map(tools.jobs, &runs, |&(pack, member)| self.first_miss(tools, pack, member));
        let (mut passed, mut catches) = (Vec::new(), vec![0; self.tests.len()]);
        for ((_, member), miss) in runs.iter().zip(misses) {
            match miss? {
                Some(test) => catches[test] += 1,
                None => passed.push(*member),
            }
        }
        let mut ranked: Vec<_> = catches.into_iter().zip(self.tests.drain(..)).collect();
        ranked.sort_by_key(|(catches, test)| *catches == 0 || test.cost > START);
        self.tests.extend(ranked.into_iter().map(|(_, test)| test));
        Ok(passed)
    }

    /// A test that one source fails.
    pub fn counterexample(&self, tools: &Tools, source: &str) -> Result<Option<Example>> {
        let Some(pack) = self.build(tools, &[source], &[0])?.pop() else { return Ok(None) };
        Ok(self.first_miss(tools, &pack, 0)?.map(|test| self.tests[test].example.clone()))
    }

    /// What each source prints on the tests, right or wrong.
    pub fn outputs(&self, tools: &Tools, sources: &[&str]) -> Result<Vec<String>> {
        let mut outputs = vec![String::new(); sources.len()];
        for pack in self.build(tools, sources, &Vec::from_iter(0..sources.len()))? {
            for &member in &pack.members {
                let (batching, mut requests) = (Batching::default(), Requests::default());
                let runner = self.runner(tools, &pack, &batching, 10 * MOMENT);
                let most = if runner.batches() { usize::MAX } else { TIMED_ALONE };
                for test in self.tests.iter().take(most) {
                    requests.push(self.form, &prefix(member), [test.example.as_case().input]);
                }
                runner.run(&requests, Mode::Batch, &mut |_, run| {
                    outputs[member].push_str(&String::from_utf8_lossy(run.first_call().printed));
                    run.end != End::Timeout
                })?;
            }
        }
        Ok(outputs)
    }

    fn build(
        &self,
        tools: &Tools,
        sources: &[&str],
        members: &[usize],
    ) -> Result<Vec<CandidateCrate>> {
        let packer = Packer { tools, form: self.form, settings: self.settings };
        let jobs = tools.jobs.min(members.len().div_ceil(6));
        let share = |job: usize| members.iter().copied().skip(job).step_by(jobs).collect();
        let packs =
            pool::map(jobs, &Vec::from_iter(0..jobs), |&job| packer.build(sources, share(job)));
        Ok(packs.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn first_miss(
        &self,
        tools: &Tools,
        pack: &CandidateCrate,
        member: usize,
    ) -> Result<Option<usize>> {
        let (front, rest) = self.tests.split_at(FRONT.min(self.tests.len()));
        for (offset, tests) in [(0, front), (FRONT, rest)] {
            let time_cap = tests.iter().map(|test| test.cost).sum::<Duration>() * SLOWDOWN + MOMENT;
            let examples: Vec<_> = tests.iter().map(|test| &test.example).collect();
            let Tested { first, cpu } = self.run(tools, pack, member, &examples, time_cap)?;
            // Without the batch runtime, each input costs a process.
            let is_slow = cpu > time_cap + START * tests.len().min(TIMED_ALONE) as u32;
            let costliest = (0..tests.len()).max_by_key(|&test| tests[test].cost);
            if let Some(miss) = first.map(|it| it.index).or(costliest.filter(|_| is_slow)) {
                return Ok(Some(offset + miss));
            }
        }
        Ok(None)
    }

    fn run(
        &self,
        tools: &Tools,
        pack: &CandidateCrate,
        member: usize,
        examples: &[&Example],
        time_cap: Duration,
    ) -> Result<Tested> {
        let (batching, config) = (Batching::default(), &self.oracle.puzzle.config);
        let rule = Rule { config, form: self.form, must_succeed: false };
        let mut tester = self.oracle.tester(self.runner(tools, pack, &batching, time_cap), rule);
        tester.prefix = prefix(member);
        tester.test(&Vec::from_iter(examples.iter().map(|it| it.as_case())), Mode::Batch)
    }

    fn runner<'r>(
        &'r self,
        tools: &'r Tools,
        pack: &'r CandidateCrate,
        batching: &'r Batching,
        time_cap: Duration,
    ) -> Runner<'r> {
        let runner = tools.runner(&pack.program, self.form, &self.oracle.puzzle.config);
        Runner { batching: Some(batching), time_cap: Some(time_cap), ..runner }
    }
}
