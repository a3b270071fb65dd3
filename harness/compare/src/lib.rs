//! Whether an output is the expected one, and how a form respells either. Pure: bytes in, bytes out.
//!
//! A proof does this for every input. So it is a crate apart, which is optimised even where the
//! judge is not.

mod comparison;
mod leeway;
mod mapping;
pub mod pieces;
mod prefix;
mod settings;
mod unordered;

pub use comparison::{Compare, Comparison, OneOf, agree};
pub use leeway::{Leeway, LetterCase, Tolerance};
pub use mapping::TextMapping;
pub use prefix::{Prefix, Unit};
pub use unordered::Paired;
