//! Screens and proves candidates for one answer to one puzzle, within a budget.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use golf_judge::build::{Advice, Settings};
use golf_judge::check::{Depth, Oracle, Plan, check_puzzle};
use golf_judge::inputs::Shard;
use golf_judge::process::Cancel;
use golf_judge::report::PuzzleReport;
use golf_judge::tools::Tools;
use golf_judge::verdict::Failure;
use golf_judge::workspace::{Form, Solution, Source};

use super::candidate_crate::{CrateLayout, CrateRecipe};
use super::derived::{DerivedTests, Evidence};
use super::example::Example;
use super::schedule::{Budget, Schedule};
use super::suite::{Suite, Vetting};
use crate::candidate::Candidate;
use crate::verifier::{Coverage, Effort, Verifier};

/// How long the original may take over a whole suite.
const ALLOWANCE: Duration = Duration::from_millis(30);
/// With fewer tests than this, unoptimised builds are not trusted alone.
const ENOUGH_TESTS: usize = 5;
/// So few are screened even when time is up, since that may be what saves the result.
const FEW: usize = 8;

pub struct PuzzleVerifier<'a> {
    /// Ctrl-C cancels their work once; see [`Self::despite_interrupt`].
    tools: Tools,
    oracle: &'a Oracle<'a>,
    original: &'a Solution,
    /// The source that the tests are timed on, and the layout in which it passes them.
    baseline: (Solution, CrateLayout),
    /// Unoptimised builds first; then optimised ones, for tests that would be too slow without.
    suites: Vec<Suite<'a>>,
    /// Stored cases that are too slow for the cheap tests. Before each proof they show whether a
    /// candidate has become much slower on large inputs.
    heavy: Option<Suite<'a>>,
    /// For a puzzle that has only examples.
    derived: Option<DerivedTests<'a>>,
    /// Tools that Ctrl-C does not stop, since the last check comes after it.
    steady_tools: &'a Tools,
    schedule: Schedule,
    /// From the latest screening.
    advice: Vec<Advice>,
    /// The latest proof's report.
    pub report: Option<PuzzleReport>,
    /// How many candidates have been screened.
    pub screened: u64,
}

impl<'a> PuzzleVerifier<'a> {
    /// The budget starts now.
    pub fn new(
        tools: &Tools,
        steady_tools: &'a Tools,
        oracle: &'a Oracle<'a>,
        original: &'a Solution,
        budget: Budget,
    ) -> Self {
        Self {
            tools: tools.clone(),
            oracle,
            original,
            baseline: (original.clone(), CrateLayout::Modules),
            suites: Vec::new(),
            heavy: None,
            derived: None,
            steady_tools,
            schedule: Schedule::new(budget),
            advice: Vec::new(),
            report: None,
            screened: 0,
        }
    }

    /// Checks the original and times it on the cheap tests. Says whether it passed.
    pub fn prepare(&mut self) -> Result<bool> {
        if self.check(self.original, self.schedule.budget / 120)?.is_some() {
            return Ok(false);
        }
        let mut examples = Example::all(&self.tools, self.oracle, self.schedule.budget / 120)?;
        let mut reserve = Vec::new();
        if self.oracle.puzzle.derives_inputs() {
            let (derived, tests) =
                DerivedTests::new(self.steady_tools, self.oracle, self.original)?;
            examples.extend(tests.cheap);
            (self.derived, reserve) = (Some(derived), tests.reserve);
        }
        // What keeps an answer out of a module, such as `#![no_main]`, may go with the safe steps.
        let original = self.original;
        let tidied = Candidate::starts(&original.source)
            .take(1)
            .map(|start| original.with_source(start.source()));
        let packed = [original.clone()].into_iter().chain(tidied);
        for baseline in packed
            .map(|it| (it, CrateLayout::Modules))
            .chain([(original.clone(), CrateLayout::Alone)])
        {
            (self.baseline, self.suites) = (baseline, Vec::new());
            if self.choose_tests(examples.clone())? {
                if let Some(suite) = self.suites.iter_mut().max_by_key(|suite| suite.len()) {
                    suite.fill_reserve(&self.tools, reserve, 5 * ALLOWANCE)?;
                }
                return Ok(true);
            }
        }
        bail!(
            "{}: it passed once, but not when it was run again; run `golf check`",
            self.original.path
        )
    }

    /// What the latest source that was proved agrees with the original on, beyond its report.
    pub fn evidence(&self) -> Option<Evidence> {
        self.derived.as_ref().map(|derived| derived.evidence)
    }

    /// Says whether the baseline passes any. With no test, every candidate would look right.
    fn choose_tests(&mut self, examples: Vec<Example<'a>>) -> Result<bool> {
        let settings = self.settings();
        let mut left = self.fill(settings.unoptimised(), examples, ALLOWANCE)?;
        if self.tests() < ENOUGH_TESTS && !left.is_empty() && !self.suites.is_empty() {
            left = self.fill(settings, left, ALLOWANCE)?;
            if self.tests() == 0 {
                self.learn(left.remove(0))?;
            }
        }
        left.retain(|example| matches!(example, Example::Stored(_)));
        if self.tests() > 0 && !left.is_empty() {
            self.heavy = self.new_suite(settings)?;
            if let Some(heavy) = &mut self.heavy {
                heavy.fill(&self.tools, left, self.schedule.budget / 200)?;
            }
        }
        Ok(self.tests() > 0)
    }

    fn settings(&self) -> Settings {
        let config = &self.oracle.puzzle.config;
        Settings::new(config.flags(None), config)
    }

    fn new_suite(&self, settings: Settings) -> Result<Option<Suite<'a>>> {
        let recipe = CrateRecipe { settings, layout: self.baseline.1 };
        Suite::new(&self.tools, self.oracle, &self.baseline.0, recipe)
    }

    /// Adds to the suite for builds with these settings, begun if need be. Returns what is left.
    fn fill(
        &mut self,
        settings: Settings,
        examples: Vec<Example<'a>>,
        allowance: Duration,
    ) -> Result<Vec<Example<'a>>> {
        let at = self.suites.iter().take_while(|suite| suite.recipe.settings != settings).count();
        if at == self.suites.len() {
            let started = Instant::now();
            self.suites.extend(self.new_suite(settings)?);
            if settings == settings.unoptimised() {
                self.schedule.built(started.elapsed());
            }
        }
        match self.suites.get_mut(at) {
            Some(suite) => suite.fill(&self.tools, examples, allowance),
            None => Ok(examples),
        }
    }

    /// How many there are, as far as that is known.
    fn legal_inputs(&self) -> u64 {
        let puzzle = self.oracle.puzzle;
        let domain = self.report.as_ref().and_then(|it| it.solutions[0].domain_size);
        let stored = (!puzzle.has_generator()).then_some(puzzle.cases.len() as u64);
        domain.filter(|_| puzzle.random.is_none()).or(stored).unwrap_or(u64::MAX)
    }

    fn tests(&self) -> usize {
        self.suites.iter().map(Suite::len).sum()
    }

    /// Adds an example to the front of the cheap tests, whatever it costs.
    fn learn(&mut self, example: Example<'a>) -> Result<()> {
        let before: Vec<_> = self.suites.iter().map(Suite::len).collect();
        let left = self.fill(self.settings().unoptimised(), vec![example], 2 * ALLOWANCE)?;
        if !left.is_empty() {
            self.fill(self.settings(), left, 2 * self.oracle.puzzle.config.timeout)?;
        }
        let grown = self.suites.iter_mut().zip(before).filter(|(suite, old)| suite.len() > *old);
        grown.for_each(|(suite, _)| suite.promote_last());
        Ok(())
    }

    /// Runs the one pipeline on a plain answer, and gives its failure.
    fn check(&mut self, solution: &Solution, allowed: Duration) -> Result<Option<Failure>> {
        let proof = Depth::Proof { budget: Some(allowed), shard: Shard::WHOLE };
        let plan =
            Plan::to(if self.oracle.puzzle.has_generator() { proof } else { Depth::Samples });
        let (started, solutions) = (Instant::now(), std::slice::from_ref(solution));
        let report = check_puzzle(&self.tools, self.oracle.puzzle, solutions, plan)?;
        let failure = report.solutions[0].failure.clone();
        if failure.is_none() {
            self.schedule.proved(&report.solutions[0], allowed, started.elapsed());
        }
        self.report = Some(report);
        Ok(failure)
    }

    /// Takes a first Ctrl-C for the end of the budget, and does the interrupted work again.
    fn despite_interrupt<T>(&mut self, work: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let result = work(self);
        if !self.tools.cancel.is_set() {
            return result;
        }
        self.tools.cancel = Cancel::default();
        self.schedule.end_now();
        work(self)
    }

    /// Gives `None` if the search's time ran out first, or Ctrl-C was pressed.
    fn before_deadline<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &Tools) -> Result<T>,
    ) -> Result<Option<T>> {
        let (tools, left) =
            (self.tools.until(self.tools.cancel.child()), self.schedule.for_search());
        let (working, finished) = channel::<()>();
        let cancel = tools.cancel.clone();
        let timer = std::thread::spawn(move || {
            if finished.recv_timeout(left) == Err(RecvTimeoutError::Timeout) {
                cancel.set();
            }
        });
        let result = work(self, &tools);
        drop(working);
        let _ = timer.join();
        if tools.cancel.is_set() { Ok(result.ok()) } else { result.map(Some) }
    }

    /// The original with another source, and the form that this one's signature gives.
    fn answer(&self, source: &Source) -> Result<Solution> {
        if source.signature().is_none() {
            return Ok(self.original.with_source(source.clone()));
        }
        let typed = self.oracle.puzzle.solution(&self.original.name, source.clone())?;
        Ok(Solution {
            form: Form { function: typed.form.function, ..self.original.form.clone() },
            ..typed
        })
    }

    fn answers(&self, sources: &[Source]) -> Result<Vec<Solution>> {
        sources.iter().map(|source| self.answer(source)).collect()
    }

    fn passing(
        &mut self,
        tools: &Tools,
        sources: &[Source],
        vetting: Vetting,
    ) -> Result<Vec<bool>> {
        self.advice.clear();
        let (mut passing, answers) = (Vec::from_iter(0..sources.len()), self.answers(sources)?);
        for suite in &mut self.suites {
            passing = suite.passing(tools, &answers, passing, vetting, &mut self.advice)?;
        }
        self.screened += sources.len() as u64;
        Ok((0..sources.len()).map(|source| passing.contains(&source)).collect())
    }

    fn try_proof(&mut self, source: &Source, effort: Effort) -> Result<bool> {
        let (is_new, solution) =
            (source.text() != self.original.source.text(), self.answer(source)?);
        if let Some(heavy) = self.heavy.as_ref().filter(|_| is_new)
            && let Some(example) = heavy.counterexample(&self.tools, &solution)?
        {
            self.learn(example)?;
            return Ok(false);
        }
        // Under its own name, a changed reference would be trusted rather than judged.
        let name =
            if solution.is_reference() && is_new { "shortened".into() } else { solution.name };
        let allowed = self.schedule.for_proof(effort);
        let (solution, started) = (Solution { name, ..solution }, Instant::now());
        let counterexample = match (self.check(&solution, allowed)?, &mut self.derived) {
            (Some(failure), _) => Example::behind(self.steady_tools, failure, self.oracle)?,
            (None, Some(derived)) if is_new => match derived.counterexample(&solution, effort)? {
                None => {
                    self.schedule.compared(started.elapsed());
                    return Ok(true);
                }
                found => found,
            },
            (None, _) => return Ok(true),
        };
        counterexample.map(|example| self.learn(example)).transpose()?;
        Ok(false)
    }
}

impl Verifier for PuzzleVerifier<'_> {
    fn screen(&mut self, sources: &[Source]) -> Result<Vec<bool>> {
        if sources.len() == 1 || sources.len() <= FEW && self.is_late() {
            return self.despite_interrupt(|this| {
                this.passing(&this.tools.clone(), sources, Vetting::Shortest)
            });
        }
        Ok(self
            .before_deadline(|this, tools| this.passing(tools, sources, Vetting::Shortest))?
            .unwrap_or_default())
    }

    fn advice(&mut self) -> Vec<Advice> {
        std::mem::take(&mut self.advice)
    }

    fn survivors(&mut self, sources: &[Source]) -> Result<Vec<bool>> {
        Ok(self
            .before_deadline(|this, tools| this.passing(tools, sources, Vetting::All))?
            .unwrap_or_default())
    }

    fn coverage(&self) -> Coverage {
        let (puzzle, tests) = (self.oracle.puzzle, self.tests());
        match self.derived.as_ref().map(|derived| derived.coverage) {
            Some(coverage) => coverage,
            None if puzzle.is_endless() => Coverage::Trusted,
            None if tests as u64 >= self.legal_inputs() => Coverage::Whole,
            None => Coverage::Trusted,
        }
    }

    fn prove(&mut self, source: &Source, effort: Effort) -> Result<bool> {
        self.despite_interrupt(|this| this.try_proof(source, effort))
    }

    fn outputs(&mut self, sources: &[Source]) -> Result<Vec<String>> {
        let answers = self.answers(sources)?;
        let outputs = self.before_deadline(|this, tools| {
            let suite = this.suites.iter().max_by_key(|suite| suite.len());
            suite.map(|suite| suite.outputs(tools, &answers)).transpose()
        });
        Ok(outputs?.flatten().unwrap_or_else(|| vec![String::new(); sources.len()]))
    }

    fn score(&self, source: &str) -> usize {
        self.oracle.puzzle.config.score.of(source)
    }

    fn capacity(&self) -> usize {
        match self.baseline.1 {
            CrateLayout::Modules => 96 * self.tools.jobs.clamp(1, 8),
            CrateLayout::Alone => FEW.max(self.tools.jobs),
        }
    }

    fn jobs(&self) -> usize {
        self.tools.jobs
    }

    fn is_counted(&self) -> bool {
        self.schedule.most_candidates.is_some()
    }

    fn is_late(&self) -> bool {
        self.schedule.most_candidates.is_some_and(|most| self.screened >= most)
            || self.tools.cancel.is_set()
            || self.schedule.for_search().is_zero()
    }
}
