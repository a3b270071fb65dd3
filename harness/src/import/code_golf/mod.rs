//! code.golf: holes from a checkout of its repository, and answers from a golfer's export.

mod catalog;
mod checkout;
mod export;
mod markdown;
mod reply;
mod runs;
mod saved;
mod scores;
mod statement;
mod template;

pub use checkout::{AllHoles, Checkout, NeedsRuns};
pub use export::{AnswerFate, Export};
pub use reply::Reply;
pub use scores::import_records;
