//! The generated inputs that a plan calls for, and what can be claimed once they have run.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::answer::BuiltAnswer;
use super::chance::spare_time;
use super::oracle::Oracle;
use super::plan::{Extension, Plan};
use super::scheduler::AnswerProgress;
use super::workers::{Workload, work_through};
use crate::cache::Key;
use crate::exec::Batching;
use crate::inputs::{Chunk, InputStream, Shard, Shrinker};
use crate::report::SolutionReport;
use crate::tools::Tools;
use crate::verdict::{Failure, FailureAt};

/// One generator's inputs, and the answers that have passed all before them.
pub struct Generated<'a> {
    tools: &'a Tools,
    oracle: &'a Oracle<'a>,
    stream: InputStream<'a>,
    plan: Plan,
    /// How many inputs a pass needs.
    count: u64,
    extensions: Vec<Extension>,
    answers: Vec<Contender<'a>>,
}

struct Contender<'a> {
    answer: &'a BuiltAnswer<'a>,
    /// Its place among the reports.
    report: usize,
    key: Key,
    /// What the cache held when this run began.
    earlier: StreamResult,
}

/// What is cached, and so what a later run resumes from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StreamResult {
    /// Every input before this position has passed.
    passed: u64,
    /// The failure at that position, shrunk.
    failure: Option<Failure>,
    /// Whether it has had its time for the extensions.
    is_extended: bool,
    notes: Vec<String>,
}

impl<'a> Generated<'a> {
    pub fn new(
        tools: &'a Tools,
        oracle: &'a Oracle<'a>,
        stream: InputStream<'a>,
        answers: &'a [BuiltAnswer<'a>],
        reports: &[SolutionReport],
        plan: Plan,
    ) -> Self {
        let domain_size = stream.domain_size().or(reports.first().and_then(|it| it.domain_size));
        let count = plan.input_count(oracle.puzzle, stream.generator.is_domain(), domain_size);
        let extensions = plan.extensions(oracle.puzzle, stream.domain_size());
        let passing = answers.iter().enumerate().filter(|(report, _)| reports[*report].passed());
        let contender = |(report, answer): (_, &'a BuiltAnswer)| {
            let key = Key::of((stream.key, answer.key, count, &extensions));
            Contender { answer, report, key, earlier: tools.recall(key).unwrap_or_default() }
        };
        let answers = passing.map(contender).collect();
        Self { tools, oracle, stream, plan, count, extensions, answers }
    }

    /// Takes each answer from where it stopped to the end, its first failure or the end of its
    /// budget. `budgets` has what is left for each report.
    pub fn run(&self, budgets: &mut [Option<Duration>]) -> Result<Vec<AnswerProgress>> {
        // A domain that takes the whole budget must leave some for `random.rs`.
        let has_more = self.stream.generator.is_domain() && self.oracle.puzzle.random.is_some();
        let whole = self.plan.budget(self.oracle.puzzle);
        let held_back = whole.filter(|_| has_more).unwrap_or_default() / 5;
        let start = |Contender { answer, earlier, report, .. }: &Contender| {
            let budget = budgets[*report].map(|budget| budget - held_back);
            let budget = if earlier.failure.is_some() { Some(Duration::ZERO) } else { budget };
            let mut progress = AnswerProgress::new(earlier.passed, budget);
            progress.repeats = answer.chance.runs() as u32 - 1;
            progress
        };
        let start = self.answers.iter().map(start).collect();
        let mut ends = work_through(self.tools, self, start, self.count)?;
        for (contender, end) in self.answers.iter().zip(&ends) {
            budgets[contender.report] = end.budget.map(|left| left + held_back);
        }
        let mut reached = self.count;
        for &Extension { end, time } in &self.extensions {
            for (Contender { earlier, .. }, progress) in self.answers.iter().zip(&mut ends) {
                let goes_on =
                    progress.passed >= reached && earlier.failure.is_none() && !earlier.is_extended;
                progress.renew(if goes_on { time } else { Duration::ZERO });
            }
            (ends, reached) = (work_through(self.tools, self, ends, end)?, end);
        }
        Ok(ends)
    }

    /// Each answer's result, with a new failure made as simple as it can be.
    pub fn shrink(&self, ends: &[AnswerProgress]) -> Result<Vec<StreamResult>> {
        let both: Vec<_> = self.answers.iter().zip(ends).collect();
        let results = self.tools.each("simplifying failures", &both, |&(contender, end)| {
            let mut result = self.result(contender, end);
            let Some(found) = &end.failure else {
                let is_cut = self.extensions.last().is_some_and(|last| result.passed < last.end);
                if is_cut && !std::mem::replace(&mut result.is_extended, true) {
                    self.tools.cache.put(contender.key, &result);
                }
                return Ok(result);
            };
            let first_failure = &|inputs| self.oracle.try_inputs(contender.answer, inputs);
            // Shrinking gets a budget of its own, as long as the proof's.
            let deadline =
                self.plan.budget(self.oracle.puzzle).map(|budget| Instant::now() + budget);
            let shrinker = Shrinker { generator: self.stream.generator, first_failure, deadline };
            let failure =
                result.failure.insert(shrinker.shrink(found, self.count.max(found.index as u64))?);
            if !failure.is_transient && !found.failure.is_transient {
                self.tools.cache.put(contender.key, &result);
            }
            Ok(result)
        });
        results.into_iter().collect()
    }

    pub fn record(&self, results: Vec<StreamResult>, reports: &mut [SolutionReport]) {
        let size = self.stream.domain_size();
        reports.iter_mut().for_each(|report| report.domain_size = report.domain_size.or(size));
        for (contender, StreamResult { passed, failure, mut notes, .. }) in
            self.answers.iter().zip(results)
        {
            let (report, judged) =
                (&mut reports[contender.report], passed + failure.iter().len() as u64);
            report.generated += judged;
            report.random += if size.is_none() { judged } else { 0 };
            let is_whole = self.plan.shard() == Shard::WHOLE && !self.oracle.puzzle.is_endless();
            report.complete |= size == Some(passed) && is_whole;
            match failure {
                Some(failure) => report.fail(failure),
                None if passed < self.count => {
                    report.unfinished |= size.is_some();
                    notes.push("its budget ran out; run again to go on from here".into());
                }
                None => {}
            }
            notes.retain(|note| !report.notes.contains(note));
            report.notes.extend(notes);
        }
    }

    fn result(&self, contender: &Contender, progress: &AnswerProgress) -> StreamResult {
        let Contender { answer, earlier, .. } = contender;
        let ran = self.oracle.reference.as_ref().filter(|_| answer.is_reference).unwrap_or(answer);
        let mut notes = earlier.notes.clone();
        notes.extend(ran.batching.iter().flat_map(Batching::notes));
        notes.sort();
        notes.dedup();
        StreamResult { passed: progress.passed, notes, ..earlier.clone() }
    }
}

impl Workload for Generated<'_> {
    type Chunk = Chunk;
    const NAME: &'static str = "generated inputs";

    fn read(&self, positions: Range<u64>) -> Result<(Chunk, u64)> {
        let chunk = self.stream.read(positions)?;
        let end = chunk.end();
        Ok((chunk, end))
    }

    fn prepare(&self, chunk: &mut Chunk) -> Result<usize> {
        if chunk.expected.is_empty() {
            self.oracle.complete(chunk)?;
            self.stream.cache_expected(chunk);
        }
        Ok(chunk.size())
    }

    fn run(
        &self,
        answer: usize,
        chunk: &Chunk,
        positions: Range<u64>,
    ) -> Result<Option<FailureAt>> {
        let answer = self.answers[answer].answer;
        // The reference has just shown that it takes these inputs.
        if answer.is_reference {
            Ok(None)
        } else {
            self.oracle.try_chunk(
                answer,
                chunk,
                positions.start,
                spare_time(self.stream.domain_size().unwrap_or(self.count)),
            )
        }
    }

    fn save(&self, answer: usize, progress: &AnswerProgress) {
        let contender = &self.answers[answer];
        self.tools.cache.put(contender.key, &self.result(contender, progress));
    }
}
