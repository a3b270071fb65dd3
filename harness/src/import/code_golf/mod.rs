//! code.golf: holes from a checkout of its repository, and answers from a golfer's export.

mod catalog;
mod checkout;
mod export;
mod markdown;
mod runs;
mod statement;
mod template;

pub use checkout::{AllHoles, Checkout};
pub use export::{AnswerFate, Export};
