//! The shortest Rust expressions that map given values of some variables to a goal.
//! Pure: no files, no processes, no printing.
//!
//! Lengths are tried in order. Short expressions are kept in a `table`, one for each vector of
//! values. Longer ones are never stored: `descent` picks the outermost operator and its shorter
//! operand, works out what the other operand would have to be, and looks that up in the table.

mod bounds;
mod context;
mod descent;
mod grammar;
mod growth;
mod int_type;
mod inverse;
mod lane;
mod notation;
mod operator;
mod question;
mod rows;
mod seen;
mod shelf;
mod slot;
mod spelling;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod watch;
pub mod witness;

use std::num::Wrapping;
use std::time::Duration;

pub use int_type::IntType;
pub use notation::{parse_goal, parse_variable};
pub use operator::Precedence;
pub use question::{Allowed, Goal, Question, QuestionError, Variable};

use grammar::Grammar;
use growth::Growth;
use lane::Lane;
use rows::Rows;
use table::Table;
use watch::Watch;

/// How far a search may go.
#[derive(Clone, Debug)]
pub struct Limits {
    pub max_literal: u32,
    /// In bytes.
    pub max_length: usize,
    /// How many expressions of the shortest length to return.
    pub max_answers: usize,
    pub budget: Duration,
    /// Bytes for stored expressions. Past this the search goes on, more slowly.
    pub memory: usize,
    /// Threads. With one, the search stays on the caller's.
    pub jobs: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_literal: 99,
            max_length: 24,
            max_answers: 10,
            budget: Duration::from_secs(60),
            memory: 1 << 30,
            jobs: 1,
        }
    }
}

/// The caller's say in a running search.
#[derive(Clone, Copy)]
pub struct Hooks<'a> {
    /// Asked often, from any thread; `true` ends the search.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    /// Told about ten times a second, from any thread.
    pub progress: &'a (dyn Fn(&Statistics) + Sync),
    /// Given the answers of one length, returns those to keep. If none, the search goes on.
    pub confirm: &'a dyn Fn(Vec<String>) -> Vec<String>,
}

impl Default for Hooks<'_> {
    fn default() -> Self {
        Self { stop: &|| false, progress: &|_| (), confirm: &|answers| answers }
    }
}

/// How much has been searched.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// Expressions evaluated for the table, or covered by a look-up in it. One look-up rules out
    /// many at once.
    pub tried: u64,
    pub elapsed: Duration,
    /// The length being searched, and how many answers it has shown.
    pub length: usize,
    pub found: usize,
    /// Every expression of up to this many bytes has been considered.
    pub length_completed: usize,
    /// Whether the memory cap kept the table smaller than the search wanted it.
    pub memory_capped: bool,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Found,
    MaxLength,
    Budget,
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// All of one length. Unless time ran out, the same whatever the number of jobs.
    pub expressions: Vec<String>,
    pub end: End,
    pub statistics: Statistics,
}

/// Finds the shortest expressions that answer `question`.
pub fn search(
    question: &Question,
    limits: &Limits,
    hooks: Hooks,
) -> Result<Outcome, QuestionError> {
    question.validate()?;
    match question.int_type.bits() {
        ..=32 => deepen::<Wrapping<u32>>(question, limits, hooks),
        64 => deepen::<Wrapping<u64>>(question, limits, hooks),
        _ => deepen::<Wrapping<u128>>(question, limits, hooks),
    }
}

fn deepen<L: Lane>(
    question: &Question,
    limits: &Limits,
    hooks: Hooks,
) -> Result<Outcome, QuestionError> {
    let watch = Watch::new(limits.budget, hooks);
    let rows = Rows::<L>::new(question)?;
    let mut grammar = Grammar::new(question, limits.max_literal);
    let mut table = Table::default();
    let mut growth = Growth::new(&rows, limits, &watch);
    let failure = |end| Outcome { expressions: Vec::new(), end, statistics: watch.statistics() };

    for length in 1..=limits.max_length {
        watch.begin(length);
        grammar.extend_to(length);
        growth.extend(&mut table, &grammar, length_worth_storing(length));
        let answers = descent::answers(length, &grammar, &table, &rows, limits, &watch);
        if answers.exhaustive && table.length() >= longest_shorter_operand(length) {
            watch.complete(length);
        }
        if !answers.expressions.is_empty() {
            let statistics = watch.statistics();
            let expressions = (hooks.confirm)(answers.expressions);
            if !expressions.is_empty() {
                return Ok(Outcome { expressions, end: End::Found, statistics });
            }
        }
        if let Some(end) = watch.poll() {
            return Ok(failure(end));
        }
    }
    Ok(failure(End::MaxLength))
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
