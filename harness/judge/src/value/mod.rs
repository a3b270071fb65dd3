//! Values as questions on Code Golf Stack Exchange write them. Pure: text in, data out.

mod notation;
mod number;
mod parse;
mod side;
mod tree;

pub use notation::Notation;
pub use number::Number;
pub use parse::{DEEPEST, NotValues, leading_values, quoted, truth, values};
pub use side::{lone_string, readings, shaped};
pub use tree::Value;
