//! From any passing answer to a shorter one that passes. docs/shorten.md describes the method.
//!
//! The search builds and runs nothing itself: it is handed a [`Verifier`], such as a [`PuzzleVerifier`].

mod brackets;
mod candidate;
mod edit;
mod finish;
mod formats;
mod names;
mod normal;
mod parsed;
mod rename;
mod rewrites;
mod safe;
mod screening;
mod search;
mod steps;
mod strings;
mod sums;
mod syntax;
mod template;
mod unreached;
mod values;
mod verifier;

use std::collections::BTreeSet;

use anyhow::Result;
use golf_judge::workspace::Source;
use rewrites::{HashedChoices, LiteralOutputs, LoopEnds, Packer};
pub use screening::{Budget, Evidence, PuzzleVerifier};
use search::{Chains, REPAIR, Search};
pub use steps::{Change, Step};
use values::Discoveries;
pub use verifier::{Coverage, Effort, Event, Verifier};

pub use crate::syntax::minify;

/// The name of every rule.
pub fn rule_names() -> BTreeSet<&'static str> {
    let learned = [
        Discoveries::RULE,
        LoopEnds::RULE,
        LiteralOutputs::RULE,
        HashedChoices::RULE,
        Packer::RULE,
    ];
    rewrites::names().chain(learned.map(|rule| rule.name)).chain([Chains::RULE, REPAIR]).collect()
}

/// A source, and the steps that led to it.
pub struct Found {
    pub source: Source,
    pub steps: Vec<Step>,
}

/// The shortest source found that `verifier` proves, or else `source`, which must pass.
/// If `source` has a signature, the result may have another.
pub fn shorten(
    source: &Source,
    seed: u64,
    verifier: &mut dyn Verifier,
    tell: &mut dyn FnMut(Event),
) -> Result<Found> {
    let unchanged = || Found { source: source.clone(), steps: Vec::new() };
    let score = verifier.score(source.text());
    let Some(mut search) = Search::start(source, seed, verifier, tell)? else {
        let minified = source.with_text(&minify(source.text()));
        let steps = vec![Step::tidy(score as isize - verifier.score(minified.text()) as isize)];
        let passes = verifier.screen(std::slice::from_ref(&minified))? == [true]
            && verifier.prove(&minified, Effort::Last)?;
        return Ok(if passes { Found { source: minified, steps } } else { unchanged() });
    };
    // Proofs along the way keep the search from building on a step that only looked right.
    let (mut rounds, mut vouched_for) = (6, source.clone());
    loop {
        let effort = if search.run(rounds)? { Effort::Interim } else { Effort::Last };
        if search.verifier().is_late() {
            search.rest();
        }
        let best =
            search.best().map(|best| Found { source: best.source(), steps: best.trail.steps() });
        let best = best
            .filter(|it| search.verifier().score(it.source.text()) < score)
            .unwrap_or_else(unchanged);
        if effort == Effort::Last && best.source == *source {
            return Ok(best);
        }
        if effort == Effort::Interim && best.source == vouched_for {
            continue;
        }
        match search.verifier().prove(&best.source, effort)? {
            true if effort == Effort::Last => return Ok(best),
            true => (rounds, vouched_for) = (rounds * 2, best.source),
            false => search.retreat(source.text())?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes a source for right if it holds certain words, and calls time after some rounds.
    struct Words {
        screened: &'static [&'static str],
        proved: &'static [&'static str],
        rounds_left: usize,
    }

    impl Verifier for Words {
        fn screen(&mut self, sources: &[Source]) -> Result<Vec<bool>> {
            self.rounds_left = self.rounds_left.saturating_sub(1);
            Ok(sources
                .iter()
                .map(|s| self.screened.iter().all(|word| s.text().contains(word)))
                .collect())
        }

        fn prove(&mut self, source: &Source, _: Effort) -> Result<bool> {
            self.screened = self.proved;
            Ok(self.proved.iter().all(|word| source.text().contains(word)))
        }

        fn outputs(&mut self, sources: &[Source]) -> Result<Vec<String>> {
            Ok(vec![String::new(); sources.len()])
        }

        fn is_late(&self) -> bool {
            self.rounds_left == 0
        }
    }

    const SOURCE: &str = "fn main() { let unused = 1 + 2; one(); spare(unused); two(); }";
    const BOTH: &[&str] = &["fn main(){", "one()", "two()"];

    fn run(source: &str, screened: &'static [&str], rounds_left: usize) -> (String, Vec<String>) {
        let mut events = Vec::new();
        let verifier = &mut Words { screened, proved: BOTH, rounds_left };
        let best = shorten(&Source::new(source), 7, verifier, &mut |event| {
            events.push(format!("{event:?}"))
        });
        let Found { source: best, steps } = best.unwrap();
        let saved: isize = steps.iter().map(|step| step.saved).sum();
        assert_eq!(saved, (source.len() - best.bytes()) as isize, "{steps:?}");
        (best.text().into(), events)
    }

    #[test]
    fn what_the_judge_does_not_need_goes_and_the_steps_repeat() {
        let (best, events) = run(SOURCE, BOTH, 60);
        assert_eq!(best, "fn main(){one();two()}");
        assert!(events.contains(&format!("{:?}", Event::Gain(&best))));
        assert_eq!(run(SOURCE, BOTH, 60).1, events);
    }

    #[test]
    fn a_failed_proof_sends_the_search_back() {
        let (best, events) = run(SOURCE, &BOTH[..2], 200);
        assert_eq!(best, "fn main(){one();two()}");
        assert!(events.iter().any(|event| event.starts_with("Setback")));
    }

    #[test]
    fn only_a_proved_source_is_returned_however_early_time_runs_out() {
        for rounds in 0..8 {
            let (best, _) = run(SOURCE, &BOTH[..2], rounds);
            assert!(best.contains("two()") && best.len() < SOURCE.len(), "{best}");
        }
    }

    #[test]
    fn a_source_that_defeats_the_safe_steps_loses_at_most_its_spaces() {
        assert_eq!(run(SOURCE, &["() {"], 9).0, SOURCE);
        assert_eq!(run("fn main ( ) { one() ? ? two()", BOTH, 9).0, "fn main(){one()??two()");
    }
}
