//! Whether two outputs agree, and where they do not.

mod comparison;
mod diff;
mod leeway;
mod pieces;
mod prefix;
mod unordered;

pub use comparison::{Compare, Comparison, OneOf, agree};
pub use diff::{Change, Line, diff};
pub use leeway::{Leeway, LetterCase, Tolerance};
pub use pieces::lines;
pub(crate) use pieces::{between, trimmed};
pub use prefix::{Prefix, Unit};
pub(crate) use unordered::Paired;
