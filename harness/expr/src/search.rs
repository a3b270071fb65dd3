//! The search: passes take turns, a length at a time, until none can find anything shorter.

use std::time::Duration;

use super::monitor::Monitor;
use super::pass::{Pass, passes};
use super::shortest::Shortest;
use super::{Hooks, Query, QueryError, SearchEnd, SearchLimits, Statistics};

/// About how many times longer a length takes than the one before.
const GROWTH: u32 = 8;

#[derive(Clone, Debug)]
pub struct Findings {
    /// All of one length. Unless time ran out, the same whatever the number of jobs.
    pub expressions: Vec<String>,
    pub end: SearchEnd,
    pub statistics: Statistics,
}

/// A pass, and how far it has come.
struct PassProgress<'a> {
    pass: Pass<'a>,
    /// The last length searched, and whether all up to it were searched in full.
    length: usize,
    is_exhaustive: bool,
    spent: Duration,
    last_spent: Duration,
    answers: Vec<String>,
}

impl<'a> PassProgress<'a> {
    fn new(pass: Pass<'a>) -> Self {
        let (spent, last_spent) = Default::default();
        Self { pass, length: 0, is_exhaustive: true, spent, last_spent, answers: Vec::new() }
    }

    /// The fewest bytes of an answer that only this pass can still find.
    fn floor(&self) -> Option<usize> {
        self.pass.overhead.map(|overhead| self.length + 1 + overhead)
    }

    fn advance(&mut self, mut found: Shortest, monitor: &Monitor) {
        let started = monitor.elapsed();
        self.length += 1;
        self.is_exhaustive &= (self.pass.run)(self.length, &mut found);
        self.answers.extend(found.into_texts());
        self.last_spent = monitor.elapsed() - started;
        self.spent += self.last_spent;
    }
}

/// Finds the shortest expressions that answer `query`.
pub fn search(query: &Query, limits: &SearchLimits, hooks: Hooks) -> Result<Findings, QueryError> {
    query.validate()?;
    let monitor = Monitor::new(limits, hooks);
    let mut passes: Vec<_> =
        passes(query, limits, &monitor)?.into_iter().map(PassProgress::new).collect();
    loop {
        let best = passes.iter().flat_map(|pass| &pass.answers).map(String::len).min();
        let ceiling = best.unwrap_or(limits.max_length);
        monitor.show(passes[0].length + 1, best);
        // With an answer in hand, the plain search is unlikely to be the one that beats it.
        let share = if best.is_some() { 1.0 } else { limits.side_share };
        let end = monitor.poll();
        if let Some(next) = next(&passes, ceiling, share).filter(|_| end.is_none()) {
            passes[next].advance(Shortest::new(limits.max_answers, ceiling), &monitor);
            if next == 0 && passes[0].is_exhaustive {
                monitor.complete(passes[0].length);
            }
            continue;
        }
        let statistics = monitor.statistics();
        let Some(best) = best else {
            let end = end.unwrap_or(SearchEnd::MaxLength);
            return Ok(Findings { expressions: Vec::new(), end, statistics });
        };
        let expressions =
            (hooks.confirm)(take_answers(&mut passes, best, limits.max_answers.max(1)));
        if !expressions.is_empty() {
            return Ok(Findings { expressions, end: SearchEnd::Found, statistics });
        }
    }
}

/// The pass whose turn it is, if any could find an answer of up to `ceiling` bytes. Each side pass
/// gets `share` times the time of the plain one, or what it needs to keep up with it.
fn next(passes: &[PassProgress], ceiling: usize, share: f64) -> Option<usize> {
    let plain = passes[0].floor().filter(|&floor| floor <= ceiling);
    let is_behind =
        |pass: &PassProgress| pass.floor().is_some_and(|floor| floor <= plain.unwrap_or(ceiling));
    if let Some(behind) = passes[1..].iter().position(is_behind) {
        return Some(behind + 1);
    }
    plain?;
    let open = (0..passes.len()).filter(|&at| {
        let pass = &passes[at];
        pass.floor().unwrap_or(pass.length + 1) <= ceiling
    });
    open.min_by_key(|&at| {
        let expected = passes[at].spent + passes[at].last_spent * GROWTH;
        if at == 0 { expected.mul_f64(share) } else { expected }
    })
}

/// Removes the answers of `length` bytes, and returns the first `wanted`.
fn take_answers(passes: &mut [PassProgress], length: usize, wanted: usize) -> Vec<String> {
    let mut answers = Vec::new();
    let has_plain = passes[0].answers.iter().any(|text| text.len() == length);
    for PassProgress { pass, answers: own, .. } in passes {
        // How far an optional pass has come depends on the clock, which must not show.
        let counts = pass.overhead.is_some() || !has_plain;
        for text in own.extract_if(.., |text| text.len() == length) {
            if counts && answers.len() < wanted && !answers.contains(&text) {
                answers.push(text);
            }
        }
    }
    answers
}
