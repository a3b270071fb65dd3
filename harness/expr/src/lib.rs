//! The shortest Rust expressions that map given values of some variables to a goal.
//! Pure: no files, no processes, no printing.
//!
//! Lengths are tried in order. Short expressions are kept in a `table`, one for each vector of
//! values. Longer ones are never stored: `descent` picks the outermost operator and its shorter
//! operand, works out what the other operand would have to be, and looks that up in the table.
//! Each `pass` does that for one shape of answer: a plain expression, or an index into a `layout`.

mod bounds;
mod bucket;
mod choice;
mod context;
mod descent;
mod grammar;
mod growth;
mod int_type;
mod inverse;
mod keys;
mod layout;
mod literal;
mod lookups;
mod method;
mod monitor;
mod notation;
mod operator;
mod pass;
mod query;
mod rows;
#[cfg(test)]
mod rustc;
mod search;
mod seen;
mod shortest;
mod slot;
mod space;
mod spelling;
mod step;
mod table;
mod threads;
mod typing;
pub mod witness;
mod word;

pub use int_type::{IntType, ValueType};
pub use keys::{Entries, KeyedTable};
pub use monitor::{Clock, Hooks, SearchEnd, SearchLimits, Statistics};
pub use notation::{cells, parse_classes, parse_goal, parse_keys, parse_modulus, parse_variable};
pub use operator::{Operator, Precedence, Side};
pub use query::{Allowed, Goal, Query, QueryError, Surrounding, Variable, classify};
pub use search::{Findings, search};
