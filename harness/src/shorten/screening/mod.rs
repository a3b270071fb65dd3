//! The search's judge, made of the check pipeline, and the keeper of its time.

mod candidate_crate;
mod suite;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::verifier::{Effort, Verifier};
use crate::build::Settings;
use crate::check::{Depth, Oracle, Plan, check_puzzle};
use crate::inputs::{Generator, InputStream, Shard};
use crate::process::Cancel;
use crate::report::{Failure, PuzzleReport, SolutionReport};
use crate::tools::Tools;
use crate::workspace::{Puzzle, Solution, Source};
use suite::{Example, Suite};

/// How many inputs from each generator the cheap tests may hold.
const SAMPLE: u64 = 300;
/// A sample stops growing once it has taken this long, or holds this many bytes.
const SAMPLING_TIME: Duration = Duration::from_millis(500);
const SAMPLE_BYTES: usize = 4 << 20;
/// How long the original may take over a whole suite.
const ALLOWANCE: Duration = Duration::from_millis(30);
/// With fewer tests than this, unoptimised builds are not trusted alone.
const ENOUGH_TESTS: usize = 5;
/// A proof gets this long even when the budget is spent.
const SHORTEST_PROOF: Duration = Duration::from_secs(1);

pub struct PuzzleVerifier<'a> {
    /// Ctrl-C cancels their work once; see [`Self::despite_interrupt`].
    tools: Tools,
    oracle: &'a Oracle<'a>,
    puzzle: &'a Puzzle,
    original: &'a Solution,
    /// Unoptimised builds first; then optimised ones, for tests that would be too slow without.
    suites: Vec<Suite<'a>>,
    /// Stored cases that are too slow for the cheap tests. Before each proof they show whether a
    /// candidate has become much slower on large inputs.
    heavy: Option<Suite<'a>>,
    budget: Duration,
    deadline: Instant,
    /// What the latest proof that passed says about the cost of the last one.
    overhead: Duration,
    whole_proof: Duration,
    /// The latest proof's report.
    pub report: Option<PuzzleReport>,
    /// How many candidates have been screened.
    pub screened: u64,
}

impl<'a> PuzzleVerifier<'a> {
    /// The budget starts now.
    pub fn new(
        tools: &Tools,
        oracle: &'a Oracle<'a>,
        original: &'a Solution,
        budget: Duration,
    ) -> Self {
        Self {
            tools: tools.clone(),
            oracle,
            puzzle: oracle.puzzle,
            original,
            suites: Vec::new(),
            heavy: None,
            budget,
            deadline: Instant::now() + budget,
            overhead: Duration::ZERO,
            whole_proof: Duration::MAX,
            report: None,
            screened: 0,
        }
    }

    /// Checks the original and times it on the cheap tests. Says whether it passed.
    pub fn prepare(&mut self) -> Result<bool> {
        if self.check(self.original, self.budget / 120)?.is_some() {
            return Ok(false);
        }
        let tools = self.tools.clone();
        let stored = self.puzzle.cases.iter();
        let mut examples: Vec<_> = stored.map(|case| Example::from(case.as_case())).collect();
        examples.sort_by_key(|example| example.input.len() + example.expected.len());
        let mut sample = self.sample()?;
        sample.retain(|drawn| self.puzzle.cases.iter().all(|case| case.input != drawn.input));
        fastrand::Rng::with_seed(0).shuffle(&mut sample);
        examples.extend(sample);

        let settings = Settings::new(self.puzzle.config.flags(None), &self.puzzle.config);
        let mut left = self.suite(settings.unoptimised())?.fill(&tools, examples, ALLOWANCE)?;
        if self.tests() < ENOUGH_TESTS && !left.is_empty() {
            left = self.suite(settings)?.fill(&tools, left, ALLOWANCE)?;
            if self.tests() == 0 {
                self.learn(left.remove(0))?;
            }
        }
        // With no test, every candidate would look right.
        ensure!(
            self.tests() > 0,
            "{}: it passes alone, but not inside a module, as shortening needs; \
             remove what depends on its place, such as `line!`",
            self.original.path
        );
        left.retain(|example| self.puzzle.cases.iter().any(|case| case.input == example.input));
        if !left.is_empty() {
            let mut heavy = Suite::new(&tools, self.oracle, self.original, settings)?;
            heavy.fill(&tools, left, self.budget / 200)?;
            self.heavy = Some(heavy);
        }
        Ok(true)
    }

    /// The suite for builds with these settings, begun if need be.
    fn suite(&mut self, settings: Settings) -> Result<&mut Suite<'a>> {
        let at = self.suites.iter().take_while(|suite| suite.settings != settings).count();
        if at == self.suites.len() {
            self.suites.push(Suite::new(&self.tools, self.oracle, self.original, settings)?);
        }
        Ok(&mut self.suites[at])
    }

    fn tests(&self) -> usize {
        self.suites.iter().map(Suite::len).sum()
    }

    /// The first inputs that a proof would try from each generator.
    fn sample(&self) -> Result<Vec<Example>> {
        let mut examples = Vec::new();
        for generator in &Generator::all(&self.tools, self.puzzle, Shard::WHOLE, 0) {
            let stream = InputStream::open(generator, self.oracle.key())?;
            let end = stream.domain_size().unwrap_or(SAMPLE).min(SAMPLE);
            let (mut next, mut spent, mut bytes) = (0, Duration::ZERO, 0);
            while next < end && spent < SAMPLING_TIME && bytes < SAMPLE_BYTES {
                let (mut chunk, started) =
                    (stream.read(next..end.min(4 * next + 4))?, Instant::now());
                self.oracle.complete(&mut chunk)?;
                (next, spent, bytes) =
                    (chunk.end(), spent + started.elapsed(), bytes + chunk.size());
                examples.extend(chunk.cases().map(Example::from));
            }
        }
        Ok(examples)
    }

    /// Adds an example to the cheap tests, whatever it costs.
    fn learn(&mut self, example: Example) -> Result<()> {
        let (tools, config) = (self.tools.clone(), &self.puzzle.config);
        let settings = Settings::new(config.flags(None), config);
        let left =
            self.suite(settings.unoptimised())?.fill(&tools, vec![example], 2 * ALLOWANCE)?;
        if !left.is_empty() {
            self.suite(settings)?.fill(&tools, left, 2 * config.timeout)?;
        }
        Ok(())
    }

    /// Runs the one pipeline on a plain answer, and gives its failure.
    fn check(&mut self, solution: &Solution, budget: Duration) -> Result<Option<Failure>> {
        let plan = Plan::to(Depth::Proof { budget: Some(budget), shard: Shard::WHOLE });
        let started = Instant::now();
        let report = check_puzzle(&self.tools, self.puzzle, std::slice::from_ref(solution), plan)?;
        let SolutionReport { failure, generated, random, domain_size, complete, .. } =
            &report.solutions[0];
        let failure = failure.clone();
        if failure.is_none() {
            let share = (generated - random) as f64 / domain_size.unwrap_or(u64::MAX) as f64;
            let spent = if *complete { started.elapsed() } else { budget };
            self.overhead = started.elapsed().saturating_sub(spent).min(self.budget / 10);
            self.whole_proof =
                Duration::try_from_secs_f64(spent.as_secs_f64() / share).unwrap_or(Duration::MAX);
        }
        self.report = Some(report);
        Ok(failure)
    }

    /// The time that the last proof should have.
    fn last_proof(&self) -> Duration {
        let is_affordable = self.whole_proof < self.budget / 4;
        if is_affordable { self.whole_proof.mul_f64(1.2) } else { self.budget / 10 }
    }

    fn proof_budget(&self, effort: Effort) -> Duration {
        let left =
            self.deadline.saturating_duration_since(Instant::now()).saturating_sub(self.overhead);
        match effort {
            Effort::Interim => self.budget / 80,
            // Better a little late than a proof that stops just short.
            Effort::Last if self.whole_proof < left.max(self.budget / 4) => {
                left.max(self.budget / 3)
            }
            Effort::Last => left.min(self.budget / 4),
        }
        .max(if effort == Effort::Last { SHORTEST_PROOF } else { SHORTEST_PROOF / 10 })
    }

    /// Takes a first Ctrl-C for the end of the budget, and does the interrupted work again.
    fn despite_interrupt<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let result = work(self);
        if !self.tools.cancel.is_set() {
            return result;
        }
        self.tools.cancel = Cancel::default();
        (self.budget, self.deadline) = (Duration::ZERO, Instant::now());
        work(self)
    }

    fn try_proof(&mut self, source: &str, effort: Effort) -> Result<bool> {
        let is_new = source != self.original.source.text();
        if let Some(heavy) = self.heavy.as_ref().filter(|_| is_new)
            && let Some(example) = heavy.counterexample(&self.tools, source)?
        {
            self.learn(example)?;
            return Ok(false);
        }
        let solution = self.original.with_source(Source::new(source));
        // Under its own name, a changed reference would be trusted rather than judged.
        let name =
            if solution.is_reference() && is_new { "shortened".into() } else { solution.name };
        let Some(failure) =
            self.check(&Solution { name, ..solution }, self.proof_budget(effort))?
        else {
            return Ok(true);
        };
        let stored =
            self.puzzle.cases.iter().find(|case| Some(&case.name) == failure.case.as_ref());
        if let Some(case) = stored {
            self.learn(case.as_case().into())?;
        } else if failure.has_input() {
            let expected = self.oracle.expected(failure.input.as_bytes().into())?;
            let name = failure.case.unwrap_or_default();
            self.learn(Example { name, input: failure.input.into_bytes(), expected })?;
        }
        Ok(false)
    }
}

impl Verifier for PuzzleVerifier<'_> {
    fn screen(&mut self, sources: &[&str]) -> Result<Vec<bool>> {
        self.screened += sources.len() as u64;
        self.despite_interrupt(|verifier| {
            let mut passing = Vec::from_iter(0..sources.len());
            for suite in &mut verifier.suites {
                passing = suite.passing(&verifier.tools, sources, passing)?;
            }
            Ok((0..sources.len()).map(|source| passing.contains(&source)).collect())
        })
    }

    fn prove(&mut self, source: &str, effort: Effort) -> Result<bool> {
        self.despite_interrupt(|verifier| verifier.try_proof(source, effort))
    }

    fn outputs(&mut self, sources: &[&str]) -> Result<Vec<String>> {
        self.despite_interrupt(|verifier| {
            match verifier.suites.iter().max_by_key(|suite| suite.len()) {
                Some(suite) => suite.outputs(&verifier.tools, sources),
                None => Ok(vec![String::new(); sources.len()]),
            }
        })
    }

    fn jobs(&self) -> usize {
        self.tools.jobs
    }

    fn is_late(&self) -> bool {
        self.tools.cancel.is_set()
            || Instant::now() + self.overhead + self.last_proof() > self.deadline
    }
}
