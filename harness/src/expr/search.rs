//! The search, one length after another.

use std::num::Wrapping;

use super::grammar::Grammar;
use super::growth::Growth;
use super::monitor::Monitor;
use super::rows::Rows;
use super::table::TermTable;
use super::word::Word;
use super::{Hooks, Query, QueryError, SearchEnd, SearchLimits, Statistics, descent};

#[derive(Clone, Debug)]
pub struct Findings {
    /// All of one length. Unless time ran out, the same whatever the number of jobs.
    pub expressions: Vec<String>,
    pub end: SearchEnd,
    pub statistics: Statistics,
}

/// Finds the shortest expressions that answer `query`.
pub fn search(query: &Query, limits: &SearchLimits, hooks: Hooks) -> Result<Findings, QueryError> {
    query.validate()?;
    match query.int_type.bits() {
        ..=32 => deepen::<Wrapping<u32>>(query, limits, hooks),
        64 => deepen::<Wrapping<u64>>(query, limits, hooks),
        _ => deepen::<Wrapping<u128>>(query, limits, hooks),
    }
}

fn deepen<W: Word>(
    query: &Query,
    limits: &SearchLimits,
    hooks: Hooks,
) -> Result<Findings, QueryError> {
    let monitor = Monitor::new(limits.budget, hooks);
    let rows = Rows::<W>::new(query)?;
    let mut grammar = Grammar::new(query, limits.max_literal);
    let mut table = TermTable::default();
    let mut growth = Growth::new(&rows, limits, &monitor);
    let failure = |end| Findings { expressions: Vec::new(), end, statistics: monitor.statistics() };

    for length in 1..=limits.max_length {
        monitor.begin(length);
        grammar.extend_to(length);
        growth.extend(&mut table, &grammar, length_worth_storing(length));
        let answers = descent::answers(length, &grammar, &table, &rows, limits, &monitor);
        if answers.exhaustive && table.length() >= longest_shorter_operand(length) {
            monitor.complete(length);
        }
        if !answers.expressions.is_empty() {
            let statistics = monitor.statistics();
            let expressions = (hooks.confirm)(answers.expressions);
            if !expressions.is_empty() {
                return Ok(Findings { expressions, end: SearchEnd::Found, statistics });
            }
        }
        if let Some(end) = monitor.poll() {
            return Ok(failure(end));
        }
    }
    Ok(failure(SearchEnd::MaxLength))
}

/// The descent takes the shorter operand of each operator from the table.
fn longest_shorter_operand(length: usize) -> usize {
    (length - 1) / 2
}

/// Storing an expression costs far more than covering one by a look-up, so the table
/// stays a few bytes behind the search.
fn length_worth_storing(length: usize) -> usize {
    longest_shorter_operand(length).max(length.saturating_sub(4))
}
