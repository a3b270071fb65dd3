//! Learns the values that go into and come out of a pure computation, and searches for a shorter
//! expression that agrees with them.

mod operands;
mod probe;
mod sites;
mod tasks;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::candidate::Candidate;
use super::edit::Edit;
use super::parsed::ParsedSource;
use super::rewrites::Proposal;
use super::verifier::Verifier;
use crate::expr::{self, Hooks, SearchLimits};
use crate::pool;
use sites::Computation;
use tasks::Synthesis;

/// How many new computations one run of the program records.
const PROBED_AT_ONCE: usize = 48;
/// The time of each search for one query. Every query gets its first before any gets its second.
const BUDGETS: [Duration; 5] = [millis(15), millis(60), millis(250), millis(1000), millis(3000)];
/// Each search has a table of its own in memory.
const MOST_JOBS: usize = 6;
/// One call starts no search after this long.
const TURN: Duration = millis(600);

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// The computations that have been looked at, and what was found to replace them.
#[derive(Default)]
pub struct Discoveries {
    /// By the computation's key.
    tasks: HashMap<String, Vec<Synthesis>>,
    /// By the query's fingerprint, which outlives any one spelling of the computation.
    attempts: HashMap<u64, Attempts>,
    /// By the text that they replace.
    expressions: HashMap<String, BTreeSet<String>>,
    statements: BTreeMap<String, BTreeSet<String>>,
}

/// The searches for one query.
#[derive(Default)]
struct Attempts {
    count: usize,
    /// No better answer of up to this many bytes is left to find.
    settled: usize,
    answers: Vec<String>,
}

impl Discoveries {
    /// Records the computations that are new, searches for a while, and says whether anything came
    /// of it. Each call searches deeper than the last.
    pub fn explore(&mut self, current: &Candidate, verifier: &mut dyn Verifier) -> Result<bool> {
        let program = &current.program;
        let computations = sites::computations(program);
        let new = computations.iter().filter(|site| !self.tasks.contains_key(&site.key));
        let new: Vec<_> = new.take(PROBED_AT_ONCE).collect();
        for (site, record) in new.iter().zip(probe::record(program, &new, verifier)?) {
            self.tasks.insert(site.key.clone(), tasks::syntheses(site, &record));
        }
        let (searching, jobs) = (Instant::now(), verifier.jobs().min(MOST_JOBS));
        while searching.elapsed() < TURN
            && !verifier.is_late()
            && self.search(
                &computations,
                &BUDGETS.map(|budget| budget.min(verifier.time_left())),
                jobs,
            )
        {}
        Ok(self.collect(&computations))
    }

    /// Gives the least searched queries their next budget. Says whether there were any.
    fn search(&mut self, computations: &[Computation], budgets: &[Duration], jobs: usize) -> bool {
        let tasks = computations.iter().filter_map(|site| self.tasks.get(&site.key)).flatten();
        let mut open: Vec<_> = tasks
            .filter_map(|task| {
                let attempts = self.attempts.entry(task.fingerprint).or_default();
                let budget = *budgets.get(attempts.count)? / task.rivals;
                (attempts.settled < task.max_length).then_some((budget, task))
            })
            .collect();
        open.sort_by_key(|(budget, task)| {
            (*budget, task.query.variables.len(), task.fingerprint, !task.max_length)
        });
        open.dedup_by_key(|(_, task)| task.fingerprint);
        open.truncate(jobs);
        let results = pool::map(jobs, &open, |&(budget, task)| {
            let limits = SearchLimits { budget, ..task.limits() };
            expr::search(&task.query, &limits, Hooks::default()).ok()
        });
        for ((budget, task), findings) in open.iter().zip(results) {
            let attempts = self.attempts.entry(task.fingerprint).or_default();
            attempts.count += 1;
            if findings.as_ref().is_none_or(|findings| findings.statistics.elapsed < *budget) {
                (attempts.count, attempts.settled) = (attempts.count - 1, task.max_length);
            }
            attempts.answers.extend(findings.into_iter().flat_map(|findings| findings.expressions));
        }
        !open.is_empty()
    }

    /// Spells the answers for these computations, and says whether any is new.
    fn collect(&mut self, computations: &[Computation]) -> bool {
        let mut is_new = false;
        for site in computations {
            for task in self.tasks.get(&site.key).into_iter().flatten() {
                let attempts = self.attempts.get(&task.fingerprint);
                let answers = attempts.into_iter().flat_map(|attempts| &attempts.answers);
                for answer in answers.filter(|answer| answer.len() <= task.max_length) {
                    let known = match site.is_expression() {
                        true => self.expressions.entry(site.text.clone()).or_default(),
                        false => self.statements.entry(site.text.clone()).or_default(),
                    };
                    is_new |= known.insert(task.spell(answer));
                }
            }
        }
        is_new
    }

    pub fn propose(&self, program: &ParsedSource) -> Proposal {
        let mut edits = Vec::new();
        for node in program.expressions() {
            let found = self.expressions.get(node.text()).into_iter().flatten();
            // `Edit::swap` would take an argument of `print!{..}` for a statement.
            let braces = if node.is_body() { ["{", "}"] } else { ["(", ")"] };
            edits.extend(found.map(|text| Edit::new(node.span(), braces.join(text))));
        }
        for (old, found) in &self.statements {
            for (start, _) in program.source().match_indices(old) {
                edits.extend(found.iter().map(|text| Edit::new(start..start + old.len(), text)));
            }
        }
        Proposal { chance: 0.5, edits }
    }
}
