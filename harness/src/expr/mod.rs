//! The shortest Rust expressions that map given values of some variables to a goal.
//! Pure: no files, no processes, no printing.
//!
//! Lengths are tried in order. Short expressions are kept in a `table`, one for each vector of
//! values. Longer ones are never stored: `descent` picks the outermost operator and its shorter
//! operand, works out what the other operand would have to be, and looks that up in the table.

mod bounds;
mod bucket;
mod context;
mod descent;
mod grammar;
mod growth;
mod int_type;
mod inverse;
mod monitor;
mod notation;
mod operator;
mod query;
mod rows;
mod search;
mod seen;
mod slot;
mod spelling;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod typing;
pub mod witness;
mod word;

pub use int_type::IntType;
pub use notation::{parse_goal, parse_variable};
pub use operator::Precedence;
pub use query::{Allowed, Goal, Query, QueryError, Variable};

pub use monitor::{Hooks, SearchEnd, SearchLimits, Statistics};
pub use search::{Findings, search};
