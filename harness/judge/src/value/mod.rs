//! Values as questions on Code Golf Stack Exchange write them. Pure: text in, data out.

mod mask;
mod number;
mod parse;
mod shape;
mod side;
mod tree;

pub(crate) use mask::masked;
pub(crate) use parse::{
    DEEPEST, NotValues, Unquoted, leading_values, pieces, quoted, truth, values, values_with,
};
pub use shape::{Kind, Shape, SideShape};
pub use side::lone_string;
pub(crate) use side::{Brackets, readings};
pub use tree::Value;
