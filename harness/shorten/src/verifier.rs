//! What the search asks of the world outside, and what it tells.

use anyhow::Result;
use golf_judge::build::Advice;
use golf_judge::workspace::Source;

/// Decides which sources are right, and when time is up.
pub trait Verifier {
    /// Which of these sources pass the cheap tests. There are no verdicts if time ran out.
    fn screen(&mut self, sources: &[Source]) -> Result<Vec<bool>>;

    /// What the compiler suggests for the sources of the latest screening that it rejected.
    fn advice(&mut self) -> Vec<Advice> {
        Vec::new()
    }

    /// Tests one source as thoroughly as time allows. What it fails on joins the cheap tests.
    fn prove(&mut self, source: &Source, effort: Effort) -> Result<bool>;

    /// All that each of these sources prints on some legal inputs.
    fn outputs(&mut self, sources: &[Source]) -> Result<Vec<String>>;

    /// How much of what a program does the tests show.
    fn coverage(&self) -> Coverage {
        Coverage::Trusted
    }

    /// Which of these sources pass even the dearer tests. Those that fail one add it to the cheap.
    fn survivors(&mut self, sources: &[Source]) -> Result<Vec<bool>> {
        self.screen(sources)
    }

    /// The length of a source, as the puzzle counts it.
    fn score(&self, source: &str) -> usize {
        source.len()
    }

    /// How many short sources are best screened at once.
    fn capacity(&self) -> usize {
        64 * self.jobs()
    }

    /// How many threads may work at once.
    fn jobs(&self) -> usize {
        1
    }

    /// Whether the budget is a count of candidates, so that nothing may depend on the clock.
    fn is_counted(&self) -> bool {
        false
    }

    /// Whether the search must end now, to leave time for the last proof.
    fn is_late(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// The cheap tests hold every legal input.
    Whole,
    /// The puzzle says which inputs matter.
    Trusted,
    /// The inputs are guesses, so what they do not reach may matter too.
    Guessed,
    /// There are only examples, so only steps that keep the meaning are safe.
    Examples,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// The search goes on afterwards.
    Interim,
    /// If the source passes, it is the result.
    Last,
}

/// How the search is getting on.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// This passed the cheap tests.
    Gain(&'a str),
    /// A proof failed, and this is the best that is left.
    Setback(&'a str),
    /// So many candidates have been screened, and this is the best score.
    Round { screened: u64, best: usize },
}
