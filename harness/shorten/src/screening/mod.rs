//! The search's verifier, made of the check pipeline.

mod candidate_crate;
mod derived;
mod example;
mod pace;
mod puzzle_verifier;
mod schedule;
mod suite;

pub use derived::Evidence;
pub use puzzle_verifier::PuzzleVerifier;
pub use schedule::Budget;
